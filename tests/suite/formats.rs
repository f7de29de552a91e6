//! What any release stored or exported opens whole.

mod kills;
mod migration;
pub mod table;

use std::fs;

use entreat::Session;
use serde_json::{Value, json};
use tempfile::TempDir;

use crate::support::{drop_keys, exported, fixture, game, holds, ok, refused, state};

fn json(name: &str) -> Value {
    serde_json::from_slice(&fs::read(fixture("formats").join(name)).unwrap()).unwrap()
}

/// A folder that holds these bytes as `entreat.db`.
fn folder_with(database: &[u8]) -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("entreat.db"), database).unwrap();
    folder
}

fn copy_of(database: &str) -> TempDir {
    folder_with(&fs::read(fixture("formats").join(database)).unwrap())
}

/// The folder must outlive the session.
fn opened(database: &str) -> (TempDir, Session) {
    let folder = copy_of(database);
    let session = Session::open(&folder.path().join("entreat.db"), Some(1)).unwrap();
    (folder, session)
}

#[track_caller]
fn import(session: &mut Session, command: &str, name: &str) {
    let line = format!("{command} file:export");
    let response = session.send_with_file(&line, json(name).to_string().as_bytes()).unwrap();
    assert!(response.is_ok(), "{name}: {}", response.text());
}

fn assert_is_the_game(session: &mut Session, export: &str) {
    let (got, mut wanted) = (state(session), json(export));
    for key in ["name", "version"] {
        wanted.as_object_mut().unwrap().remove(key);
    }
    // An import has a new log, so it keeps no entry's number. Whoever imports it becomes its GM.
    drop_keys(&mut wanted, &["began", "joined"]);
    wanted["settings"]["gm"] = json!("judge");
    assert!(holds(&got, &wanted), "{export}:\n{got}\nlacks\n{wanted}");
}

#[test]
fn a_version_1_database_opens_with_its_log_its_decisions_and_its_undo() {
    let (_folder, mut session) = opened("v1/entreat.db");
    assert_is_the_game(&mut session, "v1/game.json");
    for (entry, text) in [
        (10, "Cyttorak is Friendly"),
        (12, "Rolled"),
        (17, "energy is due"),
        (21, "applies the damage"),
    ] {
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
fn released_game_files_are_the_same_games() {
    for name in
        ["v1/game.json", "v2/game-campaign.json", "v2/game-fight.json", "v2/game-amber.json"]
    {
        let mut session = game(&[]);
        import(&mut session, "/game import", name);
        assert_is_the_game(&mut session, name);
    }
}

#[test]
fn released_character_files_are_the_same_characters() {
    for name in ["v1/marvel.json", "v1/amber.json", "v2/marvel.json", "v2/amber.json"] {
        let mut session = game(&["/being add name:Aurel alignment:order", "/place set name:Keep"]);
        import(&mut session, "/character import", name);
        let again: Value =
            serde_json::from_slice(&exported(&mut session, "/character export")).unwrap();
        let (got, wanted) = (&again["character"], &json(name)["character"]);
        assert!(holds(got, wanted), "{name}:\n{got}\nlacks\n{wanted}");
    }
}

/// The game in `effects-played.txt`.
fn effects() -> (TempDir, Session) {
    opened("v1/effects.db")
}

#[track_caller]
fn assert_facts(session: &mut Session, line: &str, wanted: &Value) {
    let response = ok(session, line);
    assert!(holds(response.facts(), wanted), "{line}: {} lacks {wanted}", response.facts());
}

#[test]
fn version_1_effects_are_undone_step_by_step_as_the_release_undid_them() {
    let (_folder, mut session) = effects();
    let exports = fs::read_to_string(fixture("formats/v1/effects-undone.jsonl")).unwrap();
    for (undone, wanted) in exports.lines().enumerate() {
        if undone > 0 {
            ok(&mut session, "/undo");
        }
        let (got, wanted) = (state(&mut session), serde_json::from_str(wanted).unwrap());
        assert!(holds(&got, &wanted), "after {undone} undone:\n{got}\nlacks\n{wanted}");
    }
    refused(&mut session, "/undo");
}

#[test]
fn version_1_backlash_and_sustained_spells_run_on() {
    let (_folder, mut session) = effects();
    let collapsed = json!({"health": 0, "conscious": false, "sustained": []});
    assert_facts(&mut session, "/drain character:Wong", &collapsed);
    // Ana plays Йона, who is reached here without his name.
    for (his, health, can_cast, mordos, mordos_health) in [
        (json!([2, 4, 6]), 51, false, json!([3]), 73),
        (json!([1, 3, 5]), 49, false, json!([2]), 72),
        (json!([2, 4]), 47, true, json!([1]), 71),
        (json!([1, 3]), 45, true, json!([]), 70),
        (json!([2]), 43, true, json!([]), 69),
        (json!([1]), 41, true, json!([]), 68),
        (json!([]), 39, true, json!([]), 67),
    ] {
        ok(&mut session, ":as ana");
        let wanted = json!({
            "backlash": his, "health": health, "can_cast": can_cast, "sustained": ["Сяйво", "Veil"],
        });
        assert_facts(&mut session, "/drain", &wanted);
        ok(&mut session, ":as judge");
        let wanted =
            json!({"backlash": mordos, "health": mordos_health, "sustained": ["Dark Ward"]});
        assert_facts(&mut session, "/drain character:Mordo", &wanted);
        ok(&mut session, "/time advance");
    }
    ok(&mut session, ":as ana");
    assert!(ok(&mut session, "/spell end name:Veil").is_private());
    assert!(!ok(&mut session, "/spell end name:Сяйво").is_private());
    assert_facts(&mut session, "/drain", &json!({"sustained": [], "health": 37}));
}

#[test]
fn a_version_1_decision_is_settled_and_a_deleted_character_returns_with_its_backlash() {
    let (_folder, mut session) = effects();
    ok(&mut session, "/undo");
    assert_facts(&mut session, "/drain character:Gone", &json!({"backlash": [6]}));
    ok(&mut session, ":as ana");
    ok(&mut session, "/log waiting:true");
    ok(&mut session, ":dice 1");
    assert_facts(&mut session, ":press Resist", &json!({"outcome": "cast"}));
}

#[test]
fn version_1_cyrillic_names_still_find_what_they_named() {
    let (_folder, mut session) = effects();
    let wanted = json!({"health": 51, "picks": {"Стихії": "Буревій"}});
    assert_facts(&mut session, "/drain character:Йона", &wanted);
    let wanted = json!({"place": "Київ", "pool": 6, "hung": ["Стрій"]});
    assert_facts(&mut session, "/drain character:Їжак", &wanted);
    assert_facts(&mut session, "/cast spell:Стрій character:Їжак", &json!({"outcome": "cast"}));
    ok(&mut session, "/time advance turns:6");
    ok(&mut session, ":as ana");
    refused(&mut session, "/pick group:Стихії spell:Іній");
    for spell in ["Сяйво", "Спокій", "Буревій", "Зміїний дар"] {
        ok(&mut session, ":dice 100");
        assert_facts(&mut session, &format!("/cast spell:{spell}"), &json!({"outcome": "cast"}));
    }

    // Each of these changes what is there, and makes no second one.
    ok(&mut session, ":as judge");
    ok(&mut session, "/spell edit name:Спокій rank:Amazing character:Йона");
    ok(&mut session, "/being add name:Змій alignment:chaos");
    ok(&mut session, "/contact being:Змій disposition:hostile");
    ok(&mut session, "/contact being:Змій disposition:unfriendly character:Йона");
    ok(&mut session, "/place set name:Київ mana:3");
    let got = state(&mut session);
    let wanted = json!({
        "beings": [{"name": "Змій", "alignment": "chaos"}],
        "stances": [{"being": "Змій", "disposition": "hostile"}],
        "places": [{"name": "Київ", "kind": "realm", "mana": 3}],
    });
    assert!(holds(&got, &wanted), "{got}");
    let characters = got["characters"].as_array().unwrap();
    let his = characters.iter().find(|one| one["character"]["name"] == "Йона").unwrap();
    let wanted = json!({
        "character": {"contacts": [{"being": "Змій", "disposition": "unfriendly"}]},
        "calls": [{"being": "Змій", "open": 2, "secret": 1}],
    });
    assert!(holds(his, &wanted), "{his}");
    assert_eq!(his["character"]["spells"].as_array().unwrap().len(), 5);
    refused(&mut session, "/character create marvel name:Йона psyche:Good");
}

/// Version 1 took Иона and Йона for one name.
#[test]
fn a_name_that_version_1_merged_with_another_is_free() {
    let (_folder, mut session) = effects();
    ok(&mut session, "/character create marvel name:Иона psyche:Good health:9");
    assert_facts(&mut session, "/drain character:Иона", &json!({"health": 9}));
    assert_facts(&mut session, "/drain character:Йона", &json!({"health": 51}));
}

#[test]
fn a_version_1_character_whose_name_looks_blank_plays_on() {
    let (_folder, mut session) = effects();
    ok(&mut session, ":as dee");
    assert_facts(&mut session, "/drain", &json!({"health": 24, "backlash": [1]}));
    ok(&mut session, "/character edit marvel name:Seen");
    assert_facts(&mut session, "/drain character:Seen", &json!({"backlash": [1]}));
}
