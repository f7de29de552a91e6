//! What a command costs beside a bare insert, and how that grows with the database.
//!
//! The database is under `TMPDIR`. Point that at memory to see the cost of the code alone.

use std::{
    path::Path,
    time::{Duration, Instant},
};

use entreat::Session;
use rusqlite::Connection;

const ROUNDS: usize = 2_000;
const CAST: &str = "/cast spell:Crimson Bands";
const AUTOCOMPLETE: &str = "/cast spell:";

/// A game in a database of so many games and entries. A tenth of the entries are its own.
fn grown(path: &Path, games: u32, entries: u32) -> Session {
    let mut session = Session::open(path, Some(1)).unwrap();
    for line in ["/start", CAST] {
        session.send(line);
    }
    let (own, each) = (entries / 10, entries / 10 * 9 / games);
    let copy = format!(
        "CREATE TEMP TABLE n AS WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < {own}) SELECT i FROM n;
         CREATE TEMP TABLE model AS SELECT * FROM entries WHERE number = 2;
         BEGIN;
         INSERT INTO games SELECT i, 'server ' || i, 'Main', 1 FROM n WHERE i BETWEEN 2 AND {games};
         INSERT INTO bindings SELECT server, '', id FROM games WHERE id > 1;
         INSERT INTO documents SELECT id, path, version, body FROM games, documents WHERE id > 1 AND game = 1;
         INSERT INTO entries SELECT id, i, id || '-' || i, NULL, 0, characters, record, outcome, footprint
             FROM n CROSS JOIN games CROSS JOIN model WHERE id > 1 AND i <= {each};
         INSERT INTO entries SELECT 1, i, '1-' || i, NULL, 0, characters, record, outcome, NULL FROM n, model WHERE i > 2;
         COMMIT;
         PRAGMA wal_checkpoint(TRUNCATE);"
    );
    Connection::open(path).unwrap().execute_batch(&copy).unwrap();
    session
}

fn timed(work: impl FnOnce()) -> Duration {
    let start = Instant::now();
    work();
    start.elapsed()
}

fn median(mut times: Vec<Duration>) -> f64 {
    times.sort();
    times[times.len() / 2].as_secs_f64() * 1e6
}

fn run(session: &mut Session, line: &str) -> Duration {
    if line == "/undo" {
        session.send(CAST);
    }
    timed(|| match line {
        AUTOCOMPLETE => assert!(!session.completions(line).is_empty()),
        _ => assert!(session.send(line).unwrap().is_ok()),
    })
}

fn bare_insert(path: &Path) -> f64 {
    let connection = Connection::open(path).unwrap();
    let setup =
        "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; CREATE TABLE rolls (face INTEGER)";
    connection.execute_batch(setup).unwrap();
    let mut insert = connection.prepare("INSERT INTO rolls VALUES (?)").unwrap();
    median((0..ROUNDS).map(|_| timed(|| _ = insert.execute([50]).unwrap())).collect())
}

fn main() {
    let folder = tempfile::tempdir().unwrap();
    let mut small = grown(&folder.path().join("small.db"), 1_000, 100_000);
    let mut large = grown(&folder.path().join("large.db"), 10_000, 1_000_000);
    println!(
        "Median of {ROUNDS}, in µs. A bare insert takes {:.0}.\n",
        bare_insert(&folder.path().join("bare.db"))
    );
    println!(
        "| Command | 100,000 entries, 1,000 games | 1,000,000 entries, 10,000 games | Ratio |\n|---|---|---|---|"
    );
    for (name, line) in [
        ("A cast", CAST),
        ("An autocomplete", AUTOCOMPLETE),
        ("`/log`", "/log"),
        ("`/undo`", "/undo"),
    ] {
        // By turns, so that the machine's moods fall on both alike.
        let (few, many) =
            (0..ROUNDS).map(|_| (run(&mut small, line), run(&mut large, line))).unzip();
        let (few, many) = (median(few), median(many));
        println!("| {name} | {few:.0} | {many:.0} | {:.2} |", many / few);
    }
}
