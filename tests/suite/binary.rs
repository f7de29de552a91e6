//! The binary in a terminal, and its refusals to start.

use std::{
    fs,
    path::Path,
    process::{Command, Output},
};

use serde_json::Value;

use crate::support::BINARY;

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
