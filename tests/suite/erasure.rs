//! An erasure is whole to every reader from its reply on, however far its sweep has come.

use std::fs;
use std::path::Path;

use entreat::Session;
use rusqlite::Connection;

use crate::support::{ok, refused};

/// More than one slice of the sweep can take.
const COPIES: u32 = 2_500;
const OWN: &str = "Quillon";

fn open(path: &Path) -> Session {
    let mut session = Session::open(path, Some(1)).unwrap();
    session.defer_sweeping();
    session
}

fn play(session: &mut Session, lines: &[&str]) {
    lines.iter().for_each(|line| _ = ok(session, line));
}

/// A long game of ana's Quillon and bob's Wong, and another game beside it.
fn played(path: &Path) -> Session {
    let mut session = open(path);
    play(
        &mut session,
        &[
            ":as ana",
            "/character create marvel name:Quillon psyche:Good",
            "/feat ability:psyche",
            ":as bob",
            "/character create marvel name:Wong psyche:Good",
            "/spell add name:Lash energy:universal rank:Good",
            "/cast spell:Lash target:Quillon",
        ],
    );
    let copy = format!(
        "WITH RECURSIVE n(i) AS (SELECT 6 UNION ALL SELECT i + 1 FROM n WHERE i < {COPIES})
         INSERT INTO entries SELECT game, i, NULL, NULL, 0, characters, record, outcome, NULL
         FROM n, entries WHERE number = 2"
    );
    Connection::open(path).unwrap().execute_batch(&copy).unwrap();
    play(&mut session, &["/adjust health:-1", ":as ana", "/adjust health:-1", ":as judge"]);
    play(&mut session, &[":in attic", "/game create name:Other", "/start", ":in general"]);
    session
}

fn is_on_disk(folder: &Path, text: &str) -> bool {
    fs::read_dir(folder).unwrap().any(|file| {
        let bytes = fs::read(file.unwrap().path()).unwrap();
        String::from_utf8_lossy(&bytes).to_lowercase().contains(&text.to_lowercase())
    })
}

/// The answers to every way of reading an entry. None of these lines changes the game.
fn readings(session: &mut Session) -> Vec<String> {
    let mut lines =
        vec!["/log".to_owned(), "/log character:Wong".into(), "/log waiting:true".into()];
    for number in [1, 2, 5, 6, COPIES / 2, COPIES, COPIES + 2] {
        lines.extend([format!("/log entry:{number}"), format!("/undo entry:{number}")]);
    }
    // Wong's making is still built on, by entries that were blanked and by one that was not.
    lines.extend(["/undo entry:3".to_owned(), "/undo entry:4".into()]);
    lines.iter().map(|line| session.send(line).unwrap().text()).collect()
}

/// What a kill would leave: the files as they are while they are open.
fn as_if_killed(from: &Path, to: &Path) -> Session {
    for name in ["entreat.db", "entreat.db-wal"] {
        fs::copy(from.join(name), to.join(name)).unwrap();
    }
    open(&to.join("entreat.db"))
}

#[test]
fn what_is_forgotten_reads_the_same_before_during_and_after_the_sweep_and_after_a_kill() {
    let (folder, later) = (tempfile::tempdir().unwrap(), tempfile::tempdir().unwrap());
    let mut session = played(&folder.path().join("entreat.db"));
    play(&mut session, &[":as ana", "/forget", ":press Confirm", ":as judge"]);
    let unswept = readings(&mut session);
    assert!(!unswept.concat().contains(OWN) && unswept[1].contains("Wong joins"), "{unswept:?}");
    assert!(session.sweep() && is_on_disk(folder.path(), OWN));
    assert_eq!(readings(&mut session), unswept);

    let mut session = as_if_killed(folder.path(), later.path());
    assert_eq!(readings(&mut session), unswept);
    while session.sweep() {}
    assert_eq!(readings(&mut session), unswept);
    assert!(!is_on_disk(later.path(), OWN));
}

#[test]
fn what_is_played_during_a_sweep_is_kept() {
    let folder = tempfile::tempdir().unwrap();
    let mut session = played(&folder.path().join("entreat.db"));
    play(&mut session, &[":as ana", "/forget", ":press Confirm"]);
    session.sweep();
    play(&mut session, &["/character create marvel name:Selene psyche:Good"]);
    play(&mut session, &[":as bob", "/forget", ":press Confirm", ":as judge"]);
    while session.sweep() {}
    assert!(ok(&mut session, "/log").text().contains("Selene joins"));
    assert!(!is_on_disk(folder.path(), OWN) && !is_on_disk(folder.path(), "Wong"));
}

#[test]
fn a_deleted_game_is_gone_at_once_and_its_sweep_goes_on_after_a_kill() {
    let (folder, later) = (tempfile::tempdir().unwrap(), tempfile::tempdir().unwrap());
    let mut session = played(&folder.path().join("entreat.db"));
    play(&mut session, &[":in attic", "/game delete name:Main", ":press Confirm"]);
    assert!(!ok(&mut session, "/game list").text().contains("Main"));
    assert!(refused(&mut session, ":press Again").contains("is gone"));
    assert!(session.sweep() && is_on_disk(folder.path(), OWN));

    let mut session = as_if_killed(folder.path(), later.path());
    assert!(ok(&mut session, "/log").text().contains("Nothing is in the log"));
    while session.sweep() {}
    assert!(!is_on_disk(later.path(), OWN));
    play(&mut session, &[":in attic", "/drain"]);
}

#[test]
fn a_reader_puts_the_scrub_off_and_a_kill_does_not_lose_it() {
    let (folder, later) = (tempfile::tempdir().unwrap(), tempfile::tempdir().unwrap());
    let path = folder.path().join("entreat.db");
    let mut session = played(&path);
    let reader = Connection::open(&path).unwrap();
    reader.execute_batch("BEGIN; SELECT count(*) FROM games").unwrap();
    play(&mut session, &[":as ana", "/forget", ":press Confirm"]);
    while session.sweep() {}
    assert!(is_on_disk(folder.path(), OWN));

    let mut session = as_if_killed(folder.path(), later.path());
    while session.sweep() {}
    assert!(!is_on_disk(later.path(), OWN));
}

#[cfg(target_os = "linux")]
#[test]
fn an_erasure_writes_nothing_outside_the_databases_folder() {
    let (folder, temporary) = (tempfile::tempdir().unwrap(), tempfile::tempdir().unwrap());
    let path = folder.path().join("entreat.db");
    drop(played(&path));
    // SQLite makes a temporary file only for what outgrows its cache.
    let padding = "CREATE TABLE padding AS SELECT zeroblob(6 << 20);
                   INSERT OR IGNORE INTO unscrubbed VALUES (1)";
    Connection::open(&path).unwrap().execute_batch(padding).unwrap();
    fs::write(folder.path().join("script.txt"), "/start").unwrap();
    let mut command = std::process::Command::new(crate::support::BINARY);
    command.args(["play", "--database", "entreat.db", "script.txt"]).current_dir(&folder);
    command.env("SQLITE_TMPDIR", temporary.path()).stdout(std::process::Stdio::null());
    let mut process = command.spawn().unwrap();
    // SQLite's temporary files have no name, so only the process's open files show them.
    while process.try_wait().unwrap().is_none() {
        let open = fs::read_dir(format!("/proc/{}/fd", process.id())).into_iter().flatten();
        let mut paths = open.flatten().filter_map(|file| fs::read_link(file.path()).ok());
        assert!(!paths.any(|path| path.starts_with(&temporary)));
    }
    assert!(process.wait().unwrap().success());
    assert!(
        !Connection::open(&path)
            .unwrap()
            .prepare("SELECT 1 FROM unscrubbed")
            .unwrap()
            .exists([])
            .unwrap()
    );
}
