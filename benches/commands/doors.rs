//! What `/act` and `/gm` cost beside a cast, in a game that is at its limits.

use std::path::Path;

use crate::Size;
use crate::databases::{CAST, send};
use crate::fight::{crowd, once};
use crate::measure::{median, timed};

pub fn run(folder: &Path, Size { rounds, .. }: Size) {
    let mut session = crowd(&folder.join("doors.db"));
    for band in 0..22 {
        send(
            &mut session,
            &format!("/character create marvel name:Band {band} of psyche:Good npc:true count:20"),
        );
    }
    let rounds = rounds.min(500);
    println!("60 fighters among 500 characters. Median of {rounds}, in µs.\n");
    println!("| Request | Time | A cast | Ratio | Aim |\n|---|---|---|---|---|");
    for door in ["/act", "/gm"] {
        let (times, casts) = (0..rounds)
            .map(|_| (timed(|| send(&mut session, door)), once(&mut session, CAST)))
            .unzip();
        let (time, cast) = (median(times), median(casts));
        println!("| `{door}` | {time:.0} | {cast:.0} | {:.2} | 2 |", time / cast);
    }
}
