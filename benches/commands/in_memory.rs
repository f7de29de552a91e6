//! One fight of nine, played in memory and through the database.

use std::hint::black_box;
use std::path::Path;

use entreat::Session;

use crate::databases::send;
use crate::measure::{median, timed};
use crate::{Size, brawl};

const SEED: u64 = 1;
const ROUNDS_OF_THE_FIGHT: usize = 6;

fn started(path: &Path) -> Session {
    let mut session = Session::open(path, Some(SEED)).unwrap();
    brawl::SETTING.iter().for_each(|line| send(&mut session, line));
    session
}

pub fn run(folder: &Path, Size { rounds, .. }: Size) {
    // A refused line rolls no die, so leaving those out does not change the fight.
    let mut lines = brawl::script(SEED, ROUNDS_OF_THE_FIGHT);
    let tried = started(&folder.join("trial.db")).rehearse(SEED, &lines)();
    let mut allowed = tried["allowed"].as_array().unwrap().iter();
    lines.retain(|_| *allowed.next().unwrap() == true);

    let (fights, mut in_memory, mut stored) = (rounds.div_ceil(40).max(3), Vec::new(), Vec::new());
    for fight in 0..fights {
        let mut session = started(&folder.join(format!("{fight}.db")));
        let play = session.rehearse(SEED, &lines);
        in_memory.extend((0..20).map(|_| timed(|| drop(black_box(play())))));
        stored.push(timed(|| lines.iter().for_each(|line| send(&mut session, line))));
    }
    let (in_memory, stored) = (median(in_memory), median(stored));
    println!("Nine fighters and {} moves. Median of {fights} fights, in µs.\n", lines.len());
    println!("| In memory | Through the database | Ratio | Aim |\n|---|---|---|---|");
    println!("| {in_memory:.0} | {stored:.0} | {:.0} | 100 |", stored / in_memory);
}
