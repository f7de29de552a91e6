//! What an attack and a new round cost beside a cast.

use std::path::Path;
use std::time::Duration;

use entreat::Session;

use crate::Size;
use crate::databases::{CAST, send};
use crate::measure::{median, timed};

const ATTACK: &str = "/attack target:Vex";
const NEXT_ROUND: &str = ":press Next round";

fn game(path: &Path, lines: &[&str]) -> Session {
    let mut session = Session::open(path, Some(1)).unwrap();
    ["/start"].iter().chain(lines).for_each(|line| send(&mut session, line));
    session
}

/// A mage and so many foes.
fn fight(path: &Path, foes: usize) -> Session {
    let bands = ["Ogre", "Thug", "Zealot"].into_iter().zip((1..foes).step_by(20));
    let mut session = game(path, &["/fight start", "/fight add name:Vex rank:Amazing"]);
    for (name, before) in bands {
        let count = (foes - before).min(20);
        send(&mut session, &format!("/fight add name:{name} count:{count} rank:Amazing"));
    }
    session
}

/// Sixty fighters, each of whom bears three effects that outlast the run.
pub fn crowd(path: &Path) -> Session {
    let mut session = fight(path, 59);
    let shown = session.send("/fight show").unwrap();
    let fighters = shown.facts()["fighters"].as_array().unwrap();
    let names: Vec<_> = fighters.iter().map(|it| it["name"].as_str().unwrap()).collect();
    assert_eq!(names.len(), 60);
    for effect in ["Dazzled shift:-1", "Blessed shift:1", "Marked"] {
        for targets in names.chunks(10).map(|names| names.join(", ")) {
            send(&mut session, &format!("/effect add name:{effect} rounds:999 target:{targets}"));
        }
    }
    session
}

/// A duel in which each of the two bears five spells.
fn enchanted(path: &Path) -> Session {
    let mut session = fight(path, 1);
    for spell in
        ["Armor", "Flight", "Protected Senses", "Vapors-Enhancement", "Vapors-Resist Death"]
    {
        send(
            &mut session,
            &format!(
                "/spell add name:My {spell} like:{spell} rank:Good energy:universal resist:false"
            ),
        );
        for target in ["Thessaly", "Vex"] {
            send(&mut session, &format!("/cast spell:My {spell} target:{target} consent:willing"));
        }
    }
    session
}

/// It is undone, so that each one meets the same game.
pub fn once(session: &mut Session, line: &str) -> Duration {
    let time = timed(|| send(session, line));
    send(session, "/undo");
    time
}

pub fn run(folder: &Path, Size { rounds, .. }: Size) {
    println!("Median of {rounds}, in µs.\n");
    println!("| Request | Time | A cast | Ratio | Aim |\n|---|---|---|---|---|");
    let mut alone = game(&folder.join("cast.db"), &[]);
    for (name, mut session, line, aim) in [
        ("An attack with its card, of 2", fight(&folder.join("duel.db"), 1), ATTACK, 2.0),
        ("An attack among ten effects", enchanted(&folder.join("attack.db")), ATTACK, 1.5),
        (
            "A cast among ten effects",
            enchanted(&folder.join("spell.db")),
            "/cast spell:Crimson Bands target:Vex",
            1.5,
        ),
        ("An attack with its card, of 9", fight(&folder.join("nine.db"), 8), ATTACK, 2.0),
        (
            "Next round, of 60 with 3 effects each",
            crowd(&folder.join("crowd.db")),
            NEXT_ROUND,
            10.0,
        ),
    ] {
        // By turns, so that the machine's moods fall on both alike.
        let (times, casts) =
            (0..rounds).map(|_| (once(&mut session, line), once(&mut alone, CAST))).unzip();
        let (time, cast) = (median(times), median(casts));
        println!("| {name} | {time:.0} | {cast:.0} | {:.2} | {aim} |", time / cast);
    }
}
