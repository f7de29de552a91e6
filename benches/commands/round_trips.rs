//! What a sheet costs to import a second time, and how an export and an award grow with a game.

use std::path::Path;
use std::time::Duration;

use entreat::Session;

use crate::Size;
use crate::databases::send;
use crate::measure::median;

const RUNS: usize = 3;
/// Each is 20 fighters.
const BANDS: [&str; 3] = ["Thug", "Cultist", "Guard"];

pub fn run(_: &Path, _: Size) {
    println!("The engine's time, as the median of {RUNS}.\n");
    println!("| Import | First, ms | Second, ms | Ratio |\n|---|---|---|---|");
    for (name, file) in [
        ("200 spells and 200 powers in Cyrillic", roster(1, 200)),
        ("A roster of 12 such, which fills a game", roster(12, 200)),
        ("A roster of 25 with 100 of each", roster(25, 100)),
    ] {
        let twice = |_| {
            let mut session = Session::in_memory(Some(1)).unwrap();
            (import(&mut session, &file), import(&mut session, &file))
        };
        let (first, second) = (0..RUNS).map(twice).unzip();
        let (first, second) = (median(first) / 1e3, median(second) / 1e3);
        println!("| {name} | {first:.1} | {second:.1} | {:.2} |", second / first);
    }
    println!(
        "\n| Effects on each of 60 fighters | Export, ms | For each effect, µs |\n|---|---|---|"
    );
    for effects in [12, 24, 49] {
        let mut session = fight_with(&BANDS, effects);
        let export = |_| engine_time(&mut session, "/game export");
        let time = median((0..RUNS).map(export).collect());
        println!("| {effects} | {:.1} | {:.1} |", time / 1e3, time / f64::from(60 * effects));
    }
    println!("\n| Fighters who cannot act, with 49 effects each | Award, ms | For each, µs |");
    println!("|---|---|---|");
    for bands in 1..=BANDS.len() {
        let (mut session, who) = (fight_with(&BANDS[..bands], 49), BANDS[..bands].join(", "));
        send(&mut session, &format!("/adjust health:-100 character:{who}"));
        let line = format!("/karma award amount:5 who:{who}");
        let award = |_| engine_time(&mut session, &line);
        let time = median((0..RUNS).map(award).collect());
        println!("| {} | {:.1} | {:.0} |", 20 * bands, time / 1e3, time / (20 * bands) as f64);
    }
}

fn engine_time(session: &mut Session, line: &str) -> Duration {
    send(session, line);
    session.engine_time()
}

fn import(session: &mut Session, file: &str) -> Duration {
    let response =
        session.send_with_file("/character import file:sheet npc:true", file.as_bytes()).unwrap();
    assert!(response.is_ok(), "{}", response.text());
    session.engine_time()
}

/// Each mage has so many spells, and as many powers.
fn roster(mages: usize, each: usize) -> String {
    let list = |stem: &str| {
        let entry = |number| format!(r#"{{"name": "{stem} {number}я", "rank": "Good"}}"#);
        (0..each).map(entry).collect::<Vec<_>>().join(",")
    };
    let (spells, powers) = (list("Заклинание полной луны"), list("Сила северного ветра"));
    let mage = |number| {
        format!(
            r#"{{"name": "Маг {number}", "psyche": 47, "spells": [{spells}], "powers": [{powers}]}}"#
        )
    };
    format!("[{}]", (0..mages).map(mage).collect::<Vec<_>>().join(","))
}

fn fight_with(bands: &[&str], effects: u32) -> Session {
    let mut session = Session::in_memory(Some(1)).unwrap();
    send(&mut session, "/fight start");
    for band in bands {
        send(&mut session, &format!("/fight add name:{band} rank:Good count:20"));
    }
    for effect in 0..effects {
        send(&mut session, &format!("/effect add name:Curse {effect} target:{}", bands.join(", ")));
    }
    session
}
