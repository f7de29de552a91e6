//! A game's export carries whatever waits, and can always be imported.

use std::collections::BTreeSet;
use std::fs;

use entreat::{Response, Session};
use serde_json::{Value, json};

use crate::support::{drop_keys, exported, fixture, game, ok, refused, state};

/// One button of each kind of question.
const ANSWERS: [&str; 11] = [
    "Unusual",
    "Hostile",
    "Amazing",
    "Resist",
    "Endure",
    "Roll",
    "Approve",
    "Overcomes",
    "It reaches",
    "Dispels",
    "wounded",
];

fn import(session: &mut Session, file: &[u8]) -> Response {
    session.send_with_file("/game import file:game", file).unwrap()
}

#[track_caller]
fn imported(file: &[u8]) -> Session {
    let mut session = game(&[]);
    let response = import(&mut session, file);
    assert!(response.is_ok(), "{}", response.text());
    session
}

fn moved(session: &mut Session) -> Session {
    imported(&exported(session, "/game export"))
}

#[test]
fn whatever_waits_in_any_scenario_can_be_answered_after_an_import() {
    let mut answered = BTreeSet::new();
    for entry in fs::read_dir(fixture("scenarios")).unwrap() {
        let (mut session, mut speaker) = (game(&[]), ":as judge");
        let script = fs::read_to_string(entry.unwrap().path()).unwrap();
        for line in script.lines().map(str::trim).filter(|line| !line.starts_with('#')) {
            speaker = if line.starts_with(":as") { line } else { speaker };
            let Some(response) = session.send_with_file(line, &[]) else { continue };
            if !response.text().contains("Log #")
                || !ANSWERS.iter().any(|answer| response.buttons().contains(answer))
            {
                continue;
            }
            ok(&mut session, ":as judge");
            let export = session.send("/game export").unwrap();
            ok(&mut session, speaker);
            let Some((_, file)) = export.files().pop() else { continue };
            assert!(!export.text().contains("could not take"), "{line}: {}", export.text());
            let mut copy = imported(&file);
            let waiting = serde_json::from_slice::<Value>(&file).unwrap()["waiting"].take();
            assert_eq!(state(&mut copy)["waiting"], waiting, "{line}");
            let posted = ok(&mut copy, "/log waiting:true");
            if let Some(answer) = ANSWERS.into_iter().find(|it| posted.buttons().contains(it)) {
                let reply = copy.send(&format!(":press {answer}")).unwrap();
                assert!(!reply.text().contains("a fault in Entreat"), "{line}");
                answered.extend(reply.is_ok().then_some(answer));
            }
        }
    }
    assert_eq!(answered, BTreeSet::from(ANSWERS));
}

#[test]
fn a_throne_war_is_whole_after_an_import_at_any_point() {
    for scenario in ["amber-throne-war", "rivals-casting", "rivals-time"] {
        let (mut session, mut speaker) = (game(&[]), ":as judge");
        let script = fs::read_to_string(fixture(&format!("scenarios/{scenario}.txt"))).unwrap();
        for line in script.lines().filter(|line| !line.starts_with('#')) {
            speaker = if line.starts_with(":as") { line } else { speaker };
            if session.send(line).is_some_and(|it| it.text().contains("Log #")) {
                ok(&mut session, ":as judge");
                let (mut here, mut there) = (state(&mut session), state(&mut moved(&mut session)));
                // The entry that raised an alarm is in the log, which an export leaves behind.
                [&mut here, &mut there].into_iter().for_each(|it| drop_keys(it, &["raised"]));
                for part in ["characters", "places"] {
                    assert_eq!(here[part], there[part], "{scenario}: {line}");
                }
                ok(&mut session, speaker);
            }
        }
    }
}

const LASHED: &[&str] = &[
    "/character create marvel name:Mordo psyche:Good npc:true",
    "/spell add name:Lash energy:universal rank:Good character:Mordo",
    ":as ana",
    "/character create marvel name:Selene psyche:Good",
    ":as judge",
    "/cast spell:Lash target:Selene character:Mordo",
];

#[test]
fn an_imported_question_is_still_its_players_and_its_answer_can_be_undone() {
    let mut session = moved(&mut game(LASHED));
    let before = state(&mut session);
    assert!(ok(&mut session, ":press Post what waits").text().contains("@ana"));
    ok(&mut session, ":as bob");
    refused(&mut session, ":press Resist");
    ok(&mut session, ":as ana");
    assert_eq!(ok(&mut session, ":press Accept").facts()["outcome"], "cast");
    ok(&mut session, ":as judge");
    assert!(state(&mut session)["waiting"].is_null());
    ok(&mut session, "/undo");
    assert_eq!(state(&mut session), before);
}

#[test]
fn an_imported_contest_leaves_what_it_would_have_left() {
    let cast = "/cast spell:Grip target:Bleys, Demon";
    let mut session = game(&[
        "/character create marvel name:Bleys psyche:Good npc:true",
        "/start system:amber",
        "/spell craft name:Grip microspells:protection 1 contest:true area:several",
        cast,
        "/time advance turns:5",
        cast,
        ":press Overcomes",
    ]);
    let mut copy = moved(&mut session);
    let [played, imported] = [&mut session, &mut copy].map(|session| {
        while ok(session, "/log waiting:true").buttons().contains(&"Overcomes") {
            ok(session, ":press Overcomes");
        }
        ok(session, "/effect list").text()
    });
    assert!(played.contains("Grip"), "{played}");
    assert_eq!(played, imported.split("\nGame:").next().unwrap());
}

#[test]
fn a_spell_that_is_being_gathered_is_made_after_an_import() {
    let mut session = game(&[
        "/start",
        "/game set edition:realms",
        "/character create marvel name:Ogre psyche:Typical npc:true",
        ":dice 1 9",
        "/fight start foes:Ogre",
    ]);
    let cast = ok(&mut session, "/cast spell:Crimson Bands target:Ogre");
    assert_eq!(cast.facts()["outcome"], "gathering");
    let mut copy = moved(&mut session);
    assert_eq!(ok(&mut copy, "/fight next").facts()["casts"].as_array().unwrap().len(), 1);
}

#[test]
fn a_foe_who_was_cleared_away_is_in_the_account_after_an_import() {
    let mut copy = moved(&mut game(&[
        "/start",
        "/character create marvel name:Ogre psyche:Typical npc:true",
        "/fight start foes:Ogre",
        "/adjust health:-100 character:Ogre",
        "/character delete character:Ogre",
    ]));
    assert!(ok(&mut copy, "/fight end").text().contains("Ogre"));
}

#[test]
fn a_decision_in_a_file_is_checked_like_the_rest() {
    let file: Value = serde_json::from_slice(&exported(&mut game(LASHED), "/game export")).unwrap();
    let cast = "/waiting/0/decision/episode/outcome/marvel";
    for (path, value, fault) in [
        (format!("{cast}/sheets"), json!([]), "one of sheets for each"),
        (format!("{cast}/sheets/0/id"), json!(9), "not in the file"),
        (format!("{cast}/caster/id"), json!(2), "not of its action"),
        (format!("{cast}/sheets/0/player"), json!("a\u{1b}[2J"), "control characters"),
        (format!("{cast}/cast/verdict"), json!("fails"), "waits for nothing"),
        (format!("{cast}/cast/verdict"), json!("wins"), "verdict takes"),
        (format!("{cast}/cast/targets/0/id"), json!(4_000_000_000_u32), "takes a whole number"),
        ("/waiting".to_owned(), json!(vec![&file["waiting"][0]; 201]), "the limit is 200"),
    ] {
        let (mut changed, mut session) = (file.clone(), game(&[]));
        *changed.pointer_mut(&path).expect(&path) = value;
        let text = import(&mut session, changed.to_string().as_bytes()).text();
        assert!(text.contains("cannot be imported") && text.contains(fault), "{path}: {text}");
    }
}

#[test]
fn an_export_that_would_pass_discords_limit_is_shortened_and_says_so() {
    let mut file = state(&mut game(&["/start"]));
    file["name"] = json!("Full");
    let (mut seat, text) = (file["characters"][0].take(), "🜁".repeat(300));
    seat["character"]["notes"] = json!(vec![&text; 50]);
    seat["ledger"] = json!(vec![json!({"change": 1, "held": 1, "reason": &text[..400]}); 50]);
    seat["active_for"] = json!([]);
    let numbered = |id: u32| {
        let mut seat = seat.clone();
        (seat["id"], seat["character"]["name"]) = (json!(id), json!(format!("Hero {id}")));
        seat
    };
    // The most of these that an import takes, which is more than sheets alone could be given.
    let most = ((10 << 20) - 4_000) / (numbered(100).to_string().len() as u32 + 1);
    file["characters"] = (1..=most).map(numbered).collect();
    let mut session = imported(file.to_string().as_bytes());
    for band in 0..2 {
        let heroes: Vec<_> = (1..=50).map(|id| format!("Hero {}", band * 50 + id)).collect();
        ok(&mut session, &format!("/karma award amount:1 for:{text} who:{}", heroes.join(",")));
    }
    let export = ok(&mut session, "/game export");
    assert!(export.text().contains("leaves out Karma log lines"), "{}", export.text());
    assert!(import(&mut game(&[]), &export.files()[0].1).is_ok());
}

#[test]
fn a_character_too_large_to_import_is_not_exported() {
    let mut file = state(&mut game(&["/start"]));
    file["name"] = json!("Full");
    let (character, note) = (&mut file["characters"][0]["character"], "🜁".repeat(300));
    let names: Vec<_> = (0..200).map(|number| format!("{}{number}", "🜁".repeat(76))).collect();
    let spell = character["spells"][0].take();
    let group = |name: &String| {
        let mut group = spell.clone();
        (group["name"], group["energy"], group["being"]) =
            (json!(name), json!("group"), Value::Null);
        (group["sub_spells"], group["note"]) = (json!(names[..25]), json!(note));
        group
    };
    let power = |name| json!({"name": name, "kind": "blunt", "rank": "Good (8)", "note": note});
    character["spells"] = names.iter().map(group).collect();
    character["powers"] = names.iter().map(power).collect();
    let mut session = imported(file.to_string().as_bytes());
    let refusal = refused(&mut session, "/character export character:Thessaly");
    assert!(refusal.contains("too large to import"), "{refusal}");
}
