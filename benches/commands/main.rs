//! What Entreat costs as its database and its games grow. It prints Markdown tables.
//!
//! `cargo bench -- erasure` runs one part, and `--small` shows quickly that they all work. The
//! databases are under `TMPDIR`. Point that at memory to see the cost of the code alone.

#[path = "../../tests/suite/brawl.rs"]
mod brawl;
mod campaign;
mod databases;
mod doors;
mod erasure;
mod fight;
mod forecast;
mod full_game;
mod growth;
mod in_memory;
mod measure;
mod round_trips;
mod sheets;
mod start;

use std::path::Path;

/// How much each part does.
#[derive(Clone, Copy)]
struct Size {
    /// Of the largest database.
    entries: u32,
    /// Of the game that is erased.
    casts: u32,
    rounds: usize,
}

type Part = fn(&Path, Size);

const PARTS: [(&str, Part); 11] = [
    ("campaign", campaign::run),
    ("growth", growth::run),
    ("start", start::run),
    ("erasure", erasure::run),
    ("full-game", full_game::run),
    ("fight", fight::run),
    ("doors", doors::run),
    ("forecast", forecast::run),
    ("in-memory", in_memory::run),
    ("sheets", sheets::run),
    ("round-trips", round_trips::run),
];

fn main() {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    if let [flag, case, path] = arguments.as_slice() {
        match flag.as_str() {
            erasure::CHILD => return erasure::child(case, Path::new(path)),
            sheets::CHILD => return sheets::child(case, Path::new(path)),
            _ => {}
        }
    }
    let size = if arguments.iter().any(|argument| argument == "--small") {
        Size { entries: 10_000, casts: 3_000, rounds: 20 }
    } else {
        Size { entries: 1_000_000, casts: 300_000, rounds: 2_000 }
    };
    let named: Vec<_> = arguments.iter().filter(|argument| !argument.starts_with('-')).collect();
    for (name, part) in PARTS {
        if named.is_empty() || named.iter().any(|wanted| *wanted == name) {
            println!("## {name}\n");
            part(tempfile::tempdir().unwrap().path(), size);
            println!();
        }
    }
}
