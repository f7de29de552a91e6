//! Sheets as people keep them. Those of `tests/kept-sheets/` are invented, and their values in
//! `expected.json` are model-labelled. There a null has no number on the sheet, and `open` lists
//! what may be read either way.

use std::fs;

use entreat::{Response, Session};
use serde_json::{Value, json};

use crate::support::{fixture, game, ok, state};

fn import(session: &mut Session, options: &str, sheet: impl AsRef<[u8]>) -> Response {
    let line = format!("/character import file:sheet {options}");
    session.send_with_file(&line, sheet.as_ref()).unwrap()
}

fn plain(name: &Value) -> String {
    let name = name.as_str().unwrap().to_lowercase();
    name.trim_start_matches("the ").replace(|c: char| !c.is_alphanumeric(), "")
}

/// A list of names or of entries, in a form that can be compared.
fn listed(list: &Value, rank: &str, open: &[String]) -> Vec<String> {
    let names = list.as_object().into_iter().flat_map(|map| map.keys().map(|key| json!(key)));
    let items = list.as_array().into_iter().flatten().cloned().chain(names);
    let entry = |it: Value| {
        format!("{} {} {}", plain(it.get("name").unwrap_or(&it)), it[rank], it["energy"])
    };
    let mut entries: Vec<_> = items.map(entry).collect();
    entries.retain(|entry| !open.iter().any(|name| entry.starts_with(name)));
    entries.sort();
    entries
}

fn check(file: &str, wanted: &Value, response: &Response) {
    let (facts, text) = (response.facts(), response.text());
    if let Some(word) = wanted["refused"].as_str() {
        return assert!(!response.is_ok() && text.contains(word), "{file}: {text}");
    }
    assert!(response.is_ok(), "{file}: {text}");
    for list in ["characters", "spells", "powers", "talents", "contacts"] {
        let Some(entries) = wanted[list].as_array() else { continue };
        let unranked = entries.iter().filter(|it| it.get("rank") == Some(&Value::Null));
        let unranked: Vec<_> = unranked.map(|it| plain(&it["name"])).collect();
        assert!(unranked.iter().all(|name| plain(&json!(text)).contains(name)), "{file}: {text}");
        let open = wanted["open"][list].as_array().into_iter().flatten().map(plain);
        let open: Vec<_> = open.chain(unranked).collect();
        let got = listed(&facts[list], "rank_number", &open);
        assert_eq!(got, listed(&wanted[list], "rank", &open), "{file}: {text}");
    }
    let Some(abilities) = wanted["abilities"].as_array() else { return };
    for (place, number) in abilities.iter().enumerate() {
        let is_reported = number.is_null() && facts["unread"] != json!([]);
        assert!(is_reported || facts["abilities"][place] == *number, "{file}: {text}");
    }
    assert_eq!(plain(&facts["name"]), plain(&wanted["name"]), "{file}");
    assert_eq!(
        [&facts["health_max"], &facts["karma"]],
        [&wanted["health"], &wanted["karma"]],
        "{file}"
    );
}

#[test]
fn every_kind_of_sheet_is_read_as_its_keeper_meant() {
    let expected = fs::read(fixture("kept-sheets/expected.json")).unwrap();
    let expected: serde_json::Map<_, _> = serde_json::from_slice(&expected).unwrap();
    assert_eq!(expected.len() + 1, fs::read_dir(fixture("kept-sheets")).unwrap().count());
    for (file, wanted) in &expected {
        let options = match wanted["name"].as_str() {
            _ if wanted["characters"].is_array() => "npc:true".to_owned(),
            Some(name) if wanted["nameless"] == true => format!("name:{name}"),
            _ => String::new(),
        };
        let sheet = fs::read(fixture("kept-sheets").join(file)).unwrap();
        check(file, wanted, &import(&mut game(&[]), &options, sheet));
    }
}

#[test]
fn an_imported_brawler_attacks_and_an_imported_mage_casts() {
    let mut session = game(&[]);
    let brawler =
        "Name: Tusk\nFighting: Rm\nPsyche: Gd\nPowers:\nClaws: Ex\nBody Armor: Gd\nResources: Poor";
    import(&mut session, "npc:true", brawler);
    import(&mut session, "", "Name: Wren\nPsyche: Am\nSpells:\nEldritch Bolts: Rm\nMoth Cloud: Gd");
    ok(&mut session, ":dice 60");
    let attack = ok(&mut session, "/attack character:Tusk with:Claws target:Wren");
    assert_eq!(attack.facts()["strikes"][0]["damage"], 20);
    assert!(ok(&mut session, "/character show character:Tusk").text().contains("Resources Poor"));
    assert_eq!(ok(&mut session, "/cast spell:Eldritch Bolts").facts()["outcome"], "cast");

    // An energy that nothing gives is asked for once.
    assert!(session.send("/cast spell:Moth Cloud").unwrap().text().contains("Which energy"));
    ok(&mut session, ":press Universal");
    assert_eq!(ok(&mut session, "/cast spell:Moth Cloud").facts()["energy"], "universal");
}

#[test]
fn a_roster_comes_in_whole_and_one_undo_takes_it_back() {
    let roster = |count| {
        let rows = (1..=count).map(|number| format!("Guard {number},Gd,Ty,Gd,Gd,Ty,Ty,Ty\n"));
        "Name,F,A,S,E,R,I,P\n".to_owned() + &rows.collect::<String>()
    };
    let mut session = game(&[]);
    let before = state(&mut session);
    assert!(import(&mut session, "npc:true", roster(501)).text().contains("up to 500"));
    let imported = import(&mut session, "npc:true", roster(500));
    assert_eq!(imported.facts()["characters"][499], "Guard 500");
    ok(&mut session, "/undo");
    assert_eq!(state(&mut session), before);

    assert!(!import(&mut session, "", roster(30)).is_ok());
    session.send(":press More characters");
    assert_eq!(ok(&mut session, ":press Guard 30").facts()["name"], "Guard 30");
}

#[test]
fn an_imported_hero_fights_as_the_lines_say() {
    let wound = |lines: &str, attack: &str| {
        let mut session = game(&["/character create marvel name:Brute psyche:Poor npc:true"]);
        import(
            &mut session,
            "",
            format!("Name: Moth\nPsyche: Gd\nHealth: 99\nKnown Powers:\n{lines}"),
        );
        ok(&mut session, ":dice 60");
        ok(&mut session, &format!("/attack character:Brute target:Moth damage:30 with:{attack}"));
        99 - ok(&mut session, "/drain character:Moth").facts()["health"].as_i64().unwrap()
    };
    assert_eq!(wound("Goggles: Rm protection vs. Light and Sound", "blunt"), 30);
    assert_eq!(
        wound("Body Armor: Ex protection vs. Physical, Am protection vs. Energy", "energy"),
        0
    );
    assert_eq!(wound("Body Armor: Ex protection vs. Physical and Energy", "energy"), 10);
    assert_eq!(wound("Body Armor: Ex", "energy"), 30);
    assert_eq!(wound("Invulnerability: Ex resistance vs. Physical and Energy", "blunt"), 10);
}

#[test]
fn another_import_keeps_a_behaviour_that_the_player_set() {
    let does = |play: &[&str]| {
        let mut session = game(&[]);
        import(&mut session, "", "Name: Bob\nPsyche: Gd\nPowers:\nZest: Gd Blunt");
        play.iter().for_each(|line| drop(ok(&mut session, line)));
        import(&mut session, "", "Name: Bob\nPsyche: Gd\nPowers:\nZest: Ex protection");
        let power = ok(&mut session, "/character show").facts()["powers"][0].clone();
        format!("{} {}", power["rank_number"], power["does"][0])
    };
    assert_eq!(does(&[]), r#"20 "armour""#);
    assert_eq!(does(&["/power edit name:Zest like:Flight"]), r#"20 "move flying""#);
}

/// What Bob has after a first file, something done in play, and a second file.
fn imported_again(first: &str, play: &str, second: &str) -> String {
    let mut session = game(&[]);
    import(&mut session, "", format!("Name: Bob\nPsyche: Gd\n{first}"));
    play.lines().for_each(|line| drop(ok(&mut session, line)));
    assert!(import(&mut session, "", format!("Name: Bob\nPsyche: Gd\n{second}")).is_ok());
    let shown = ok(&mut session, "/character show");
    let facts = shown.facts();
    let entries =
        ["spells", "powers"].map(|list| listed(&facts[list], "rank_number", &[])).concat();
    format!(
        "{}: {}",
        plain(&facts["name"]),
        entries.join(", ").replace('"', "").replace("null", "power")
    )
}

#[test]
fn importing_again_keeps_what_play_changed_and_takes_what_the_file_changed() {
    let (spell, power) = ("Personal Spells:\nFlight: Gd", "Powers:\nFlight: Gd");
    let (raised, aliased) = ("Powers:\nFlight: Am", "Alias: Vigil\nPowers:\nFlight: Gd");
    for (first, play, second, wanted) in [
        (spell, "/spell remove name:Flight", spell, "bob: "),
        (power, "/power remove name:Flight", power, "bob: "),
        (power, "/power remove name:Flight", raised, "bob: flight 50 power"),
        (spell, "/spell edit name:Flight energy:universal", spell, "bob: flight 10 universal"),
        (spell, "", "Universal Spells:\nFlight: Gd", "bob: flight 10 universal"),
        (power, "/power edit name:Flight rank:Am", "Powers:\nFLIGHT: Gd", "bob: flight 50 power"),
        (spell, "", raised, "bob: flight 50 power"),
        (power, "", spell, "bob: flight 10 personal"),
        (power, ":press Make Flight a spell", raised, "bob: flight 50 personal"),
        (aliased, ":press Bob", aliased, "bob: flight 10 power"),
    ] {
        assert_eq!(imported_again(first, play, second), wanted, "{first}\n{play}\n{second}");
    }
}
