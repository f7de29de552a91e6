//! What of the campaign needs a long log, real time, or two games side by side.

use entreat::Session;
use serde_json::{Value, json};

use crate::support::{ok, without_times};

fn send(session: &mut Session, line: &str) -> Value {
    ok(session, line).to_json()
}

fn markdown(session: &mut Session) -> (String, String) {
    let response = session.send("/recap file:true").unwrap();
    (response.text(), String::from_utf8(response.files().remove(0).1).unwrap())
}

/// All that a player sees of one game, after the GM's private command.
fn players_view(in_private: &str) -> (String, Value) {
    let mut session = Session::in_memory(Some(7)).unwrap();
    let opening = [
        "/character create marvel name:Vex psyche:Monstrous npc:true",
        "/contact being:Agamotto disposition:hostile",
        in_private,
        ":as ana",
        "/start",
        "/spell add name:Stare energy:dimensional rank:Good being:Agamotto",
    ];
    for line in opening {
        send(&mut session, line);
    }
    let lines = [
        "/cast spell:Stare",
        "/undo",
        "/cast spell:Crimson Bands target:Guard target-psyche:Good",
        ":press Details",
        ":press Again",
        "/cast spell:Illusion",
        ":press Illusion",
        "/entreat being:Agamotto effect:Light of Agamotto",
        "/cast spell:Stare",
        "/undo entry:4",
        "/feat ability:agility",
        "/drain",
        "/drain party:true",
        "/contact",
        "/log",
        "/log entry:3",
        "/log character:Thessaly",
        "/karma log",
        "/character list",
        "/character export",
        "/recap file:true",
    ];
    let mut seen = String::new();
    for line in lines {
        let response = session.send(line).unwrap();
        seen += &response.to_json().to_string();
        seen.extend(
            response.files().into_iter().map(|(_, bytes)| String::from_utf8(bytes).unwrap()),
        );
    }
    for line in ["/cast being:", "/cast target:", "/being watch name:", "/being watch rank:"] {
        seen += &session.completions(line).concat();
    }
    send(&mut session, ":as judge");
    (
        without_times(&seen),
        send(&mut session, "/drain character:Thessaly")["facts"]["noticed_by"].clone(),
    )
}

#[test]
fn a_player_sees_the_same_game_with_a_watcher_as_without() {
    let (unwatched, nobody) = players_view("/note text:Nobody watches secret:true");
    assert_eq!(nobody, json!([]));
    for (command, watcher) in [("name:Vex", "Vex"), ("name:Zarg rank:Unearthly", "Zarg")] {
        assert_eq!(
            players_view(&format!("/being watch {command}")),
            (unwatched.clone(), json!([watcher]))
        );
    }
}

#[test]
fn a_recap_goes_back_to_a_gap_of_six_hours() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("entreat.db");
    let mut session = Session::open(&path, None).unwrap();
    for (text, hours_before_the_next) in [("first", 72), ("second", 5), ("third", 0)] {
        send(&mut session, &format!("/note text:{text}"));
        let sql =
            "UPDATE entries SET record = json_set(record, '$.at', record ->> 'at' - ? * 3600)";
        rusqlite::Connection::open(&path).unwrap().execute(sql, [hours_before_the_next]).unwrap();
    }
    let mut notes = |line| send(&mut session, line)["facts"]["notes"].clone();
    assert_eq!(notes("/recap"), json!(["second", "third"]));
    assert_eq!(notes(":press Earlier"), json!(["first", "second", "third"]));
    assert_eq!(notes("/recap days:3"), json!(["second", "third"]));
    assert_eq!(notes("/recap since:3"), json!(["third"]));

    // What the table does not see begins no evening, and yet belongs to the one that it precedes.
    let sql = "UPDATE entries SET record = json_set(record, '$.at', record ->> 'at' - 72 * 3600)";
    rusqlite::Connection::open(&path).unwrap().execute(sql, []).unwrap();
    notes("/note text:plot secret:true");
    assert_eq!(notes("/recap"), json!(["second", "third", "plot"]));
    notes("/note text:fourth");
    assert_eq!(notes("/recap"), json!(["plot", "fourth"]));
}

#[test]
fn the_markdown_keeps_text_as_text_and_says_when_it_is_cut() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("entreat.db");
    let mut session = Session::open(&path, None).unwrap();
    send(&mut session, "/note text:Unseen secret:true");
    send(&mut session, ":as ana");
    send(&mut session, "/note text:Undone");
    send(&mut session, "/undo");
    send(&mut session, &format!("/note text:<b>[a](https://b) *c* &lt; {}", "x".repeat(270)));
    let (reply, file) = markdown(&mut session);
    assert!(file.contains(r"\<b>\[a](https\://b) \*c\* &amp;lt;"), "{file}");
    assert!(!file.contains("Unseen") && !file.contains("Undone") && !reply.contains("cut"));

    let copies = "WITH RECURSIVE n(i) AS (SELECT 5 UNION ALL SELECT i + 1 FROM n WHERE i < 26000)
                  INSERT INTO entries (game, number, characters, record)
                  SELECT game, i, characters, record FROM n, entries WHERE number = 4";
    rusqlite::Connection::open(&path).unwrap().execute(copies, []).unwrap();
    let (reply, file) = markdown(&mut session);
    assert!(reply.contains("cut to fit") && file[..200].contains("cut to fit"));
    assert!(file.len() <= 8 << 20 && file.contains("#26000 "));
}

#[test]
fn every_rolled_mage_is_legal() {
    let mut session = Session::in_memory(Some(3)).unwrap();
    for _ in 0..150 {
        let rolled = send(&mut session, "/character roll");
        let (facts, text) = (&rolled["facts"], rolled["text"].as_str().unwrap());
        let spells = facts["spells"].as_array().unwrap();
        let mut names: Vec<_> =
            spells.iter().map(|spell| spell["name"].as_str().unwrap()).collect();
        names.sort_unstable();
        names.dedup();
        assert!(
            (2..=6).contains(&spells.len())
                && names.len() == spells.len()
                && !names.contains(&"Entreaty")
        );
        assert!(facts["psyche_number"].as_u64().unwrap() >= 8 && !text.contains("chaos"));
        assert_eq!(spells[0]["energy"], "personal");
        let calls_on_a_being = spells.iter().any(|spell| spell["energy"] == "dimensional");
        assert_eq!(facts["contacts"].as_object().unwrap().len(), usize::from(calls_on_a_being));
    }
}

#[test]
fn the_ledger_turns_its_pages() {
    let mut session = Session::in_memory(None).unwrap();
    send(&mut session, "/start");
    for amount in 1..=52 {
        send(&mut session, &format!("/karma award amount:{amount}"));
    }
    assert_eq!(send(&mut session, "/karma log")["facts"]["changes"][49], 3);
    assert_eq!(send(&mut session, ":press Older")["facts"]["changes"], json!([2, 1]));
}

#[test]
fn a_call_stores_as_much_for_each_roll_however_many_are_called() {
    let bytes_for_each = |players: usize| {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("entreat.db");
        let mut session = Session::open(&path, Some(1)).unwrap();
        for player in 0..players {
            ok(&mut session, &format!(":as p{player}"));
            ok(&mut session, &format!("/character create marvel name:Hero {player} psyche:Good"));
        }
        ok(&mut session, ":as judge");
        ok(&mut session, "/call ability:intuition");
        for player in (0..players).rev() {
            ok(&mut session, &format!(":as p{player}"));
            let rolled = ok(&mut session, ":press Roll");
            assert_eq!(rolled.facts()["waiting"].as_array().unwrap().len(), player);
        }
        let sql = "SELECT total(length(characters) + ifnull(length(outcome), 0) + length(footprint)) FROM entries";
        let database = rusqlite::Connection::open(&path).unwrap();
        database.query_row(sql, [], |row| row.get::<_, f64>(0)).unwrap() / players as f64
    };
    let (few, many) = (bytes_for_each(6), bytes_for_each(30));
    assert!(many < few * 1.2, "{few} and {many} bytes for each roll");
}
