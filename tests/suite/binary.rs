//! The binary in a terminal, and its refusals to start.

use std::fs;
use std::path::Path;
use std::process::{Command, Output};

use serde_json::Value;

use crate::support::{BINARY, fixture, ok};

/// A token, if it is given one, is always refused before any network is tried.
fn run(folder: &Path, arguments: &[&str], script: &str) -> Output {
    fs::write(folder.join("script.txt"), script).unwrap();
    let script = fs::File::open(folder.join("script.txt")).unwrap();
    Command::new(BINARY)
        .args(arguments)
        .current_dir(folder)
        .env_remove("DISCORD_TOKEN")
        .stdin(script)
        .output()
        .unwrap()
}

fn answers(output: &Output) -> Vec<Value> {
    String::from_utf8_lossy(&output.stdout)
        .lines()
        .map(|line| serde_json::from_str(line).unwrap())
        .collect()
}

#[track_caller]
fn assert_fails_saying(output: &Output, words: &str) {
    let said = String::from_utf8_lossy(&output.stderr);
    assert!(output.status.code() == Some(1) && said.contains(words), "{said}");
}

#[test]
fn a_seed_repeats_a_game_line_for_line() {
    let folder = tempfile::tempdir().unwrap();
    let script = "\u{feff}# a comment\r\n/start\r\n\r\n/cast spell:Crimson Bands\r\n/nonsense\r\n";
    let play = |more: &[&str]| {
        answers(&run(folder.path(), &[&["play", "--json", "--seed", "7"], more].concat(), script))
    };
    let piped = play(&[]);
    assert_eq!(
        piped.iter().map(|answer| answer["ok"] == true).collect::<Vec<_>>(),
        [true, true, false]
    );
    assert_eq!(piped, play(&["script.txt"]));
}

#[test]
fn typed_escapes_never_reach_the_terminal() {
    let folder = tempfile::tempdir().unwrap();
    let output = run(
        folder.path(),
        &["play"],
        "/feat rank:Good label:\u{1b}]0;x\u{7}\u{9b}2J\n:as \u{9b}1m\n/\u{9b}\n",
    );
    assert!(
        !String::from_utf8(output.stdout).unwrap().contains(|c: char| c.is_control() && c != '\n')
    );
}

#[test]
fn a_backup_restores_the_game_and_never_overwrites_a_file() {
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    assert_fails_saying(&run(folder, &["backup", "copy.db"], ""), "no database");
    let mut live = entreat::Session::open(&folder.join("entreat.db"), None).unwrap();
    live.send("/start");
    assert!(run(folder, &["backup", "copy.db"], "").status.success());
    live.send("/adjust health:-6");
    assert_fails_saying(&run(folder, &["backup", "copy.db"], ""), "already a file");
    let restored = answers(&run(folder, &["play", "--json", "--database", "copy.db"], "/drain\n"));
    assert_eq!(restored[0]["facts"]["health"], 56);
}

#[test]
fn a_database_that_is_not_safe_to_use_is_refused_and_left_alone() {
    let folder = tempfile::tempdir().unwrap();
    let (folder, path) = (folder.path(), folder.path().join("entreat.db"));
    let refuses = |words| {
        let before = fs::read(&path).unwrap();
        assert_fails_saying(&run(folder, &["play", "--database", "entreat.db"], "/start\n"), words);
        assert!(fs::read(&path).unwrap() == before);
    };
    let live = entreat::Session::open(&path, None).unwrap();
    refuses("another Entreat");
    drop(live);
    let sound = fs::read(&path).unwrap();
    for (pragma, words) in
        [("PRAGMA user_version = 99", "newer"), ("PRAGMA application_id = 1", "another program")]
    {
        fs::write(&path, &sound).unwrap();
        rusqlite::Connection::open(&path).unwrap().execute_batch(pragma).unwrap();
        refuses(words);
    }
    for damage in [0..100, 8_192..12_288] {
        let mut damaged = sound.clone();
        damaged[damage].fill(0x55);
        fs::write(&path, damaged).unwrap();
        refuses("damaged");
    }
    assert_fails_saying(
        &run(folder, &["play", "--database", "no/such/folder.db"], ""),
        "may be written",
    );
}

#[test]
fn a_database_cut_short_is_refused_and_left_alone_but_one_left_by_a_crash_opens() {
    let (first, folder) = (tempfile::tempdir().unwrap(), tempfile::tempdir().unwrap());
    let (source, folder) = (first.path().join("entreat.db"), folder.path());
    let [path, log_path] = ["entreat.db", "entreat.db-wal"].map(|name| folder.join(name));
    ok(&mut entreat::Session::open(&source, None).unwrap(), "/start");
    // The padding is too large for a start to read whole, and its last page is not in the log.
    let pad = "CREATE TABLE padding AS SELECT zeroblob(5000000)";
    rusqlite::Connection::open(&source).unwrap().execute_batch(pad).unwrap();
    let mut live = entreat::Session::open(&source, None).unwrap();
    for _ in 0..5 {
        ok(&mut live, "/start");
    }
    let sound = fs::read(&source).unwrap();
    let log = fs::read(first.path().join("entreat.db-wal")).unwrap();
    let play = ["play", "--json", "--database", "entreat.db"];
    for log in [&[][..], &log] {
        for length in [sound.len() - 1, sound.len() - 1_000, sound.len() - 4_096, 4_096, 600, 1, 0]
        {
            fs::write(&path, &sound[..length]).unwrap();
            fs::write(&log_path, log).unwrap();
            assert_fails_saying(&run(folder, &play, "/start\n"), "damaged");
            assert_fails_saying(&run(folder, &["backup", "copy.db"], ""), "damaged");
            assert!(fs::read(&path).unwrap() == sound[..length], "{length}");
            assert!(fs::read(&log_path).unwrap() == log, "{length}");
        }
    }
    fs::remove_file(&path).unwrap();
    assert_fails_saying(&run(folder, &play, ""), "-wal file is there");
    fs::write(&path, &sound).unwrap();
    let log = answers(&run(folder, &play, "/log\n"));
    assert_eq!(log[0]["text"].as_str().unwrap().matches("joins").count(), 6);
    assert!(fs::read(&path).unwrap().len() > sound.len(), "the log held pages past the file's end");
}

#[test]
fn a_start_reads_little_of_a_large_database_and_check_reads_it_all() {
    let folder = tempfile::tempdir().unwrap();
    let (folder, path) = (folder.path(), folder.path().join("entreat.db"));
    // An empty file that no Entreat has used is a new database.
    fs::write(&path, "").unwrap();
    ok(&mut entreat::Session::open(&path, None).unwrap(), "/start");
    let pad = "CREATE TABLE padding AS WITH RECURSIVE n(i) AS
               (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < 2000) SELECT zeroblob(3000) FROM n";
    rusqlite::Connection::open(&path).unwrap().execute_batch(pad).unwrap();
    let sound = fs::read(&path).unwrap();
    let damage = |page: usize| {
        let mut damaged = sound.clone();
        damaged[page * 4_096..][..4_096].fill(0x55);
        fs::write(&path, damaged).unwrap();
    };
    let play = || run(folder, &["play", "--database", "entreat.db"], "/drain\n");
    damage(1_000);
    assert!(play().status.success());
    assert!(String::from_utf8_lossy(&run(folder, &["check"], "").stdout).contains("damaged"));
    damage(1);
    assert_fails_saying(&play(), "damaged");
}

#[test]
fn no_file_beside_the_database_or_a_backup_is_overwritten() {
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    fs::copy(fixture("formats/v1/entreat.db"), folder.join("entreat.db")).unwrap();
    let endings = ["partial", "probe", "lock", "before-v6", "before-v6.partial"];
    let mut others = endings.map(|ending| format!("entreat.db.{ending}")).to_vec();
    others.extend(["b.db.partial".to_owned(), "b.db.partial-journal".to_owned()]);
    others.iter().for_each(|name| fs::write(folder.join(name), "mine").unwrap());
    assert!(run(folder, &["backup", "b.db"], "").status.success());
    assert!(String::from_utf8_lossy(&run(folder, &["check"], "").stdout).contains("is sound"));
    for _ in 0..2 {
        assert!(run(folder, &["play", "--database", "entreat.db"], "").status.success());
    }
    assert!(others.iter().all(|name| fs::read(folder.join(name)).unwrap() == b"mine"));
    let names = fs::read_dir(folder).unwrap().map(|file| file.unwrap().file_name());
    let mut made: Vec<_> = names.map(|name| name.into_string().unwrap()).collect();
    made.retain(|name| !others.contains(name));
    made.sort();
    assert_eq!(made, ["b.db", "entreat.db", "entreat.db.before-v6-2", "script.txt"]);
}

#[cfg(unix)]
#[test]
fn only_its_owner_can_read_the_database_or_a_copy() {
    use std::os::unix::fs::PermissionsExt;

    for released in [false, true] {
        let folder = tempfile::tempdir().unwrap();
        let (folder, path) = (folder.path(), folder.path().join("entreat.db"));
        let mut names =
            vec!["entreat.db", "entreat.db-wal", "entreat.db-shm", "entreat.db.lock", "copy.db"];
        // An open connection keeps the old log and its index there, as a crash does.
        let _old = released.then(|| {
            fs::copy(fixture("formats/v1/entreat.db"), &path).unwrap();
            fs::write(folder.join("entreat.db.lock"), "").unwrap();
            let old = rusqlite::Connection::open(&path).unwrap();
            old.execute_batch("PRAGMA journal_mode = WAL; UPDATE games SET name = 'Old'").unwrap();
            for name in &names[..4] {
                fs::set_permissions(folder.join(name), PermissionsExt::from_mode(0o644)).unwrap();
            }
            names.push("entreat.db.before-v6");
            old
        });
        let mut live = entreat::Session::open(&path, None).unwrap();
        ok(&mut live, "/start");
        assert!(run(folder, &["backup", "copy.db"], "").status.success());
        for name in names {
            let mode = fs::metadata(folder.join(name)).unwrap().permissions().mode();
            assert_eq!(mode & 0o777, 0o600, "{name}");
        }
    }
}

#[test]
fn a_missing_token_and_a_bad_key_each_give_their_remedy() {
    let folder = tempfile::tempdir().unwrap();
    assert_fails_saying(&run(folder.path(), &[], ""), "DISCORD_TOKEN");
    assert_fails_saying(
        &run(folder.path(), &["--config", "script.txt"], "databse = 'x'"),
        "expected `database`",
    );
}

#[test]
fn what_is_forgotten_leaves_the_disk() {
    let folder = tempfile::tempdir().unwrap();
    let mut live = entreat::Session::open(&folder.path().join("entreat.db"), None).unwrap();
    let on_disk = || {
        let files = fs::read_dir(folder.path())
            .unwrap()
            .map(|file| fs::read(file.unwrap().path()).unwrap());
        files
            .into_iter()
            .any(|bytes| String::from_utf8_lossy(&bytes).to_lowercase().contains("quillon"))
    };
    let others = [":as bob", "/start", "/start", "/start", "/start", ":as judge"];
    for line in [
        "/character create marvel name:Quillon psyche:Good",
        "/spell add name:Eldritch Crystals rank:Good",
    ]
    .iter()
    .chain(&others)
    {
        live.send(line);
    }
    assert!(on_disk());
    live.send("/forget");
    live.send(":press Confirm");
    assert!(!on_disk());
}
