//! What the migration of a game must keep, beyond the results that each release recorded.

use std::process::Command;

use entreat::Session;
use rusqlite::Connection;
use serde_json::{Value, json};
use tempfile::TempDir;

use super::table::Table;
use super::{assert_facts, assert_is_the_game, copy_of, opened};
use crate::support::{BINARY, game, holds, ok, refused, state};

fn database(folder: &TempDir) -> Connection {
    Connection::open(folder.path().join("entreat.db")).unwrap()
}

fn open(folder: &TempDir) -> Session {
    Session::open(&folder.path().join("entreat.db"), Some(1)).unwrap()
}

fn count(folder: &TempDir, rows: &str) -> u32 {
    database(folder)
        .query_row(&format!("SELECT count(*) FROM {rows}"), [], |row| row.get(0))
        .unwrap()
}

/// The report of `entreat check` on the database. With no token it never reaches Discord.
fn check(folder: &TempDir) -> String {
    let mut command = Command::new(BINARY);
    let output = command.arg("check").current_dir(folder).env_remove("DISCORD_TOKEN").output();
    String::from_utf8(output.unwrap().stdout).unwrap()
}

#[test]
fn a_version_1_game_that_version_2_played_on_is_undone_across_both() {
    let (_folder, mut session) = opened("v2/upgraded.db");
    // These take back a cast, an amendment and the answer to a decision of version 1.
    for _ in 0..3 {
        ok(&mut session, "/undo");
    }
    assert_is_the_game(&mut session, "v1/game.json");
    ok(&mut session, "/log waiting:true");
    assert_facts(&mut session, ":press Good", &json!({"outcome": "cast"}));
    for _ in 0..23 {
        ok(&mut session, "/undo");
    }
    assert_eq!(state(&mut session), state(&mut game(&[])));
}

#[test]
fn a_migration_is_kept_when_its_request_is_refused() {
    let (folder, mut session) = opened("v1/entreat.db");
    assert_eq!(count(&folder, "outdated_games"), 1);
    refused(&mut session, "/cast spell:Nonesuch");
    assert_eq!(count(&folder, "outdated_games"), 0);
    assert_eq!(count(&folder, "entries WHERE record ->> 'v' IS NULL"), 0);
}

#[test]
fn an_old_database_is_sound_before_and_after_its_migration() {
    for name in ["v1/entreat.db", "v1/effects.db", "v1/table.db", "v2/upgraded.db"] {
        let folder = copy_of(name);
        assert!(check(&folder).contains("is sound"), "{name}");
        let mut session = open(&folder);
        let server: String =
            database(&folder).query_row("SELECT server FROM games", [], |row| row.get(0)).unwrap();
        session.join(&server, "general", "judge", true);
        ok(&mut session, "/log");
        assert_eq!(count(&folder, "outdated_games"), 0, "{name}");
        assert!(check(&folder).contains("is sound"), "{name}");
    }
}

#[test]
fn damage_in_an_old_game_is_reported_alike_before_and_after_its_migration() {
    let folder = copy_of("v1/entreat.db");
    let damage = "UPDATE documents SET body = json_set(body, '$.record.cast', 'x') WHERE path = 'decision/0/22';
        UPDATE entries SET outcome = json_set(outcome, '$.marvel.cast.targets', json('[7]')) WHERE number = 10;
        UPDATE entries SET outcome = '[' WHERE number = 12;
        UPDATE entries SET record = '7', footprint = '7' WHERE number = 13";
    database(&folder).execute_batch(damage).unwrap();
    let before = check(&folder);
    let found =
        "decision/0/22 in game 1, entry/10 in game 1, entry/12 in game 1, entry/13 in game 1.";
    assert!(before.contains(&format!("read: {found}")), "{before}");

    let mut session = open(&folder);
    assert!(ok(&mut session, "/game repair").text().contains("decision/0/22"));
    assert_eq!(check(&folder), before);
    ok(&mut session, ":press Delete");
    assert_is_the_game(&mut session, "v1/game.json");
}

/// In version 1, a roll to hit and a long button did not list the characters that they named.
#[test]
fn forgetting_a_character_reaches_old_follow_ups_and_old_drafts() {
    let table = Table::of_version(1);
    let folder = table.copy();
    let (gm, player) = (table.gm.as_str(), "100000000000000003");
    let rename = "UPDATE drafts SET body = replace(body, 'Mordo', 'Wong');
        UPDATE entries SET characters = ',1,3,', outcome = replace(outcome, 'Mordo', 'Wong') WHERE number = 28";
    database(&folder).execute_batch(rename).unwrap();
    let mut session = open(&folder);
    let channel = &table.controls[0].channel;
    session.join(&table.server, channel, gm, true);
    ok(&mut session, "/log");
    let naming = [
        "entries WHERE number = 29 AND outcome LIKE '%Wong%'",
        "drafts WHERE body LIKE '%\"target\":\"Wong%'",
    ];
    assert!(naming.iter().all(|rows| count(&folder, rows) > 0));

    session.join(&table.server, channel, player, false);
    ok(&mut session, "/forget");
    ok(&mut session, ":press Confirm");
    assert_eq!(naming.map(|rows| count(&folder, rows)), [0, 0]);
    assert!(count(&folder, "drafts") > 0);
}

#[test]
fn an_old_amber_cast_finds_its_targets_even_after_a_rename() {
    let folder = copy_of("v1/entreat.db");
    let aim = r#"UPDATE entries SET characters = ',1,2,3,', outcome = json_set(outcome,
        '$.amber.targets', json('["Guard", "Old Name", "Mordo"]'),
        '$.amber.rivals', json('[["Old Name", "6"]]')) WHERE number = 17"#;
    database(&folder).execute_batch(aim).unwrap();
    ok(&mut open(&folder), "/log entry:17");
    let sql = "SELECT outcome FROM entries WHERE number = 17";
    let episode: String = database(&folder).query_row(sql, [], |row| row.get(0)).unwrap();
    let episode: Value = serde_json::from_str(&episode).unwrap();
    let wanted = json!({"action": {"sorcery": {"by": 2, "targets": ["Guard", 1, 3]}}});
    assert!(holds(&episode, &wanted), "{episode}");
}
