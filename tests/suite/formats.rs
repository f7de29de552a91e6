//! What any release stored or exported opens whole.

use std::fs;

use entreat::Session;
use serde_json::Value;

use crate::support::{exported, fixture, game, holds, ok, state};

fn json(name: &str) -> Value {
    serde_json::from_slice(&fs::read(fixture("formats/v1").join(name)).unwrap()).unwrap()
}

fn assert_is_the_played_game(session: &mut Session) {
    let mut wanted = json("game.json");
    for key in ["name", "version"] {
        wanted.as_object_mut().unwrap().remove(key);
    }
    assert!(holds(&state(session), &wanted));
}

#[test]
fn a_version_1_database_opens_with_its_log_its_decisions_and_its_undo() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("entreat.db");
    fs::write(&path, fs::read(fixture("formats/v1/entreat.db")).unwrap()).unwrap();
    let mut session = Session::open(&path, Some(1)).unwrap();
    assert_is_the_played_game(&mut session);
    for (entry, text) in
        [(10, "Cyttorak is Friendly"), (12, "Rolled"), (17, "Energy"), (21, "applies the damage")]
    {
        assert!(ok(&mut session, &format!("/log entry:{entry}")).text().contains(text), "{entry}");
    }
    ok(&mut session, "/log waiting:true");
    ok(&mut session, ":dice 1");
    assert_eq!(ok(&mut session, ":press Good").facts()["outcome"], "cast");
    for _ in 0..23 {
        ok(&mut session, "/undo");
    }
    assert_eq!(state(&mut session), state(&mut game(&[])));
}

#[test]
fn a_version_1_game_file_is_the_same_game() {
    let mut session = game(&[]);
    assert!(
        session
            .send_with_file("/game import file:game", json("game.json").to_string().as_bytes())
            .unwrap()
            .is_ok()
    );
    assert_is_the_played_game(&mut session);
}

#[test]
fn version_1_character_files_are_the_same_characters() {
    for name in ["marvel.json", "amber.json"] {
        let mut session = game(&["/being add name:Aurel alignment:order", "/place set name:Keep"]);
        assert!(
            session
                .send_with_file("/character import file:sheet", json(name).to_string().as_bytes())
                .unwrap()
                .is_ok()
        );
        let again: Value =
            serde_json::from_slice(&exported(&mut session, "/character export")).unwrap();
        assert!(holds(&again["character"], &json(name)["character"]), "{name}");
    }
}
