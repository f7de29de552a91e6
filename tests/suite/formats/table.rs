//! The games that each release played in Discord, and the controls that it left unpressed there.
//!
//! `table-buttons.json` holds what the release did on each press, and `table-history.json` what it
//! did on each undo. Nothing here depends on wording.

use std::collections::BTreeMap;
use std::fs;
use std::panic::catch_unwind;

use entreat::Session;
use serde::Deserialize;
use serde_json::Value;
use tempfile::TempDir;

use super::{drop_keys, folder_with, json};
use crate::support::{exported, fixture, holds, ok, refused};

/// The parts of an export that a die may change.
const LEFT_TO_CHANCE: [&str; 3] = ["backlash", "karma", "contacts"];

#[derive(Deserialize)]
pub struct Table {
    #[serde(skip)]
    database: Vec<u8>,
    pub server: String,
    pub gm: String,
    /// Each game's export, by its channel.
    exports: BTreeMap<String, Value>,
    pub controls: Vec<Control>,
}

#[derive(Deserialize)]
pub struct Control {
    pub name: String,
    pub custom_id: String,
    /// What is chosen, if it is a menu.
    pub values: Option<Vec<String>>,
    /// What is filled in, if it is a form.
    pub fields: Option<BTreeMap<String, String>>,
    pub channel: String,
    pub by: String,
    /// A member who must be refused.
    not_by: Option<String>,
    /// The new dice that the release rolled, in order.
    #[serde(default)]
    dice: Vec<u32>,
    pub then: Outcome,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Outcome {
    /// It opens a form with this many fields.
    form: Option<usize>,
    /// It posts a message for the whole table.
    public: bool,
    /// The names and the terms of the rules that the reply shows, and those that it must not.
    names: Vec<String>,
    hides: Vec<String>,
    /// The choices that are ticked in the reply's menus.
    ticks: Vec<String>,
    /// How many entries it writes.
    pub entries: Option<u32>,
    /// What the log then tells a GM of the game's newest entry.
    facts: Option<Value>,
    /// A part of the name of the game that it deletes.
    deletes: Option<String>,
    /// A second press writes nothing.
    once: bool,
    /// It rolls dice that were not recorded.
    rolls: bool,
    changes: Vec<Change>,
}

/// A change to an export: an item put into a list, one taken out, or else a new value.
#[derive(Deserialize)]
struct Change {
    #[serde(rename = "in")]
    pointer: String,
    insert: Option<usize>,
    remove: Option<usize>,
    #[serde(default)]
    value: Value,
}

/// One game's log, and what each `/undo` changed until none was left.
#[derive(Deserialize)]
struct History {
    channel: String,
    log: Vec<Logged>,
    undone: Vec<Vec<Change>>,
}

/// What a GM is shown of an entry.
#[derive(Deserialize)]
struct Logged {
    names: Vec<String>,
    facts: Option<Value>,
}

/// A session on a copy of a table's database.
struct Replay<'t> {
    table: &'t Table,
    channel: &'t str,
    session: Session,
    folder: TempDir,
}

impl Table {
    pub fn of_version(version: u32) -> Self {
        let table = Self::deserialize(json(&format!("v{version}/table-buttons.json"))).unwrap();
        let database = fs::read(fixture(&format!("formats/v{version}/table.db"))).unwrap();
        Self { database, ..table }
    }

    /// A folder with a copy of its database.
    pub fn copy(&self) -> TempDir {
        folder_with(&self.database)
    }

    /// It starts as the GM.
    fn replay<'t>(&'t self, channel: &'t str) -> Replay<'t> {
        let folder = self.copy();
        let session = Session::open(&folder.path().join("entreat.db"), Some(1)).unwrap();
        let mut replay = Replay { table: self, channel, session, folder };
        replay.speak_as(&self.gm);
        replay
    }

    fn check_controls(mut self) {
        // Migrating once is much quicker than migrating for each control.
        let Replay { mut session, folder, .. } = self.replay(&self.controls[0].channel);
        ok(&mut session, "/log");
        drop(session);
        self.database = fs::read(folder.path().join("entreat.db")).unwrap();

        let fails = |control: &&Control| catch_unwind(|| self.check(control)).is_err();
        let failed: Vec<_> = self.controls.iter().filter(fails).map(|it| &it.name).collect();
        assert!(failed.is_empty(), "{failed:#?}");
    }

    fn check(&self, control: &Control) {
        if control.is_retired() {
            let mut replay = self.replay(&control.channel);
            let (before, reply) = (replay.entries(), replay.press(control, &control.by));
            return assert!(shows(&reply, "Take effect") && replay.entries() == before, "{reply}");
        }
        let (name, then) = (&control.name, &control.then);
        let mut replay = self.replay(&control.channel);
        let before = replay.entries();
        if let Some(stranger) = &control.not_by {
            let reply = replay.press(control, stranger);
            let is_kept_out = reply["posts"] == false && replay.entries() == before;
            let learns_all = then.names.len() > 1 && then.names.iter().all(|it| shows(&reply, it));
            assert!(is_kept_out && !learns_all, "{name}, by a stranger: {reply}");
        }

        let dice: Vec<_> = control.dice.iter().map(u32::to_string).collect();
        ok(&mut replay.session, &format!(":dice {}", dice.join(" ")));
        let reply = replay.press(control, &control.by);
        assert!(then.is_shown_in(&reply), "{name}: {reply}");
        if then.once {
            replay.press(control, &control.by);
        }
        if let Some(written) = then.entries {
            assert_eq!(replay.entries(), before + written, "{name}");
        }
        if let Some(facts) = &then.facts {
            let newest = replay.newest_entry(&control.custom_id);
            replay.assert_logged(newest, &[], Some(facts));
        }
        if let Some(game) = &then.deletes {
            let games = ok(&mut replay.session, "/game list").text();
            assert!(games.contains("Main") && !games.contains(game), "{name}: {games}");
        } else if !name.contains("Sample fight") {
            // The sample is no stored thing: each release brings its own.
            let mut wanted = self.exports[&control.channel].clone();
            apply(&then.changes, &mut wanted);
            // A newly learnt spell follows the catalogue, and no longer copies these from it.
            if then.changes.iter().any(|it| it.value.to_string().contains("to_hit")) {
                drop_keys(&mut wanted, &["to_hit", "damage"]);
            }
            // A new line of a ledger quotes the log, whose wording is free to change.
            let ledgers = wanted["characters"]
                .as_array_mut()
                .unwrap()
                .iter_mut()
                .filter_map(|it| it.get_mut("ledger")?.as_array_mut()?.last_mut());
            ledgers.for_each(|line| drop_keys(line, &["reason"]));
            if then.rolls {
                drop_keys(&mut wanted, &LEFT_TO_CHANCE);
            }
            replay.assert_export_holds(&wanted, name);
        }
    }

    fn check_exports(&self) {
        for (channel, export) in &self.exports {
            self.replay(channel).assert_export_holds(export, channel);
        }
    }
}

impl Replay<'_> {
    fn speak_as(&mut self, member: &str) {
        self.session.join(&self.table.server, self.channel, member, member == self.table.gm);
    }

    fn press(&mut self, control: &Control, member: &str) -> Value {
        let (chosen, fields) = (control.values.clone(), control.fields.clone());
        let (chosen, fields) = (chosen.unwrap_or_default(), fields.unwrap_or_default());
        self.speak_as(member);
        let reply = self.session.press_id(&control.custom_id, chosen, fields);
        self.speak_as(&self.table.gm);
        reply
    }

    fn query(&self, sql: &str) -> u32 {
        let database = rusqlite::Connection::open(self.folder.path().join("entreat.db")).unwrap();
        database.query_row(sql, [], |row| row.get(0)).unwrap()
    }

    fn entries(&self) -> u32 {
        self.query("SELECT count(*) FROM entries")
    }

    /// Of the game whose id a control's id starts with.
    fn newest_entry(&self, control_id: &str) -> u32 {
        let game = control_id.split(':').next().unwrap();
        self.query(&format!("SELECT max(number) FROM entries WHERE game = {game}"))
    }

    /// Returns what the GM is shown.
    fn assert_logged(&mut self, number: u32, names: &[String], facts: Option<&Value>) -> Value {
        let shown = ok(&mut self.session, &format!("/log entry:{number}")).to_json();
        assert!(names.iter().all(|name| shows(&shown, name)), "#{number}: {shown} lacks {names:?}");
        if let (Some(wanted), got) = (facts, &shown["facts"]) {
            assert!(holds(got, wanted), "#{number}:\n{got}\nlacks\n{wanted}");
        }
        shown
    }

    fn assert_export_holds(&mut self, wanted: &Value, what: &str) {
        let mut got = serde_json::from_slice(&exported(&mut self.session, "/game export")).unwrap();
        // An Amber spell that takes hold now also keeps its cost, for a dispel to be weighed against.
        drop_keys(&mut got, &["cost"]);
        // An export numbers its effects afresh. Their order in each list still shows their age.
        let mut wanted = wanted.clone();
        drop_keys(&mut wanted, &["made"]);
        assert!(holds(&got, &wanted), "{what}:\n{got}\nlacks\n{wanted}");
    }
}

impl Control {
    /// Such a control now answers with **Take effect**.
    pub fn is_retired(&self) -> bool {
        self.name.contains("Roll to hit") || self.name.contains("Apply damage")
    }
}

impl Outcome {
    fn is_shown_in(&self, reply: &Value) -> bool {
        let ticked = reply["ticked"].to_string();
        // A form may have gained a field that can be left blank.
        let fields = reply["form"].as_array().map(Vec::len);
        (fields == self.form || self.form.is_some() && fields > self.form)
            && reply["posts"] == self.public
            && self.names.iter().all(|name| shows(reply, name))
            && !self.hides.iter().any(|name| shows(reply, name))
            && self
                .ticks
                .iter()
                .all(|name| ticked.contains(name) || ticked.contains(better_default(name)))
    }
}

fn shows(reply: &Value, name: &str) -> bool {
    let shown = format!("{} {}", reply["text"], reply["buttons"]);
    shown.to_lowercase().contains(&name.to_lowercase())
}

/// The Act panel now opens on the best attack, and Brick's fist does more than his stare.
fn better_default(tick: &str) -> &str {
    if tick == "Heat Stare" { "Blunt" } else { tick }
}

fn apply(changes: &[Change], export: &mut Value) {
    for Change { pointer, insert, remove, value } in changes {
        let (parent, key) = pointer.rsplit_once('/').unwrap();
        let part = match export.pointer_mut(parent).unwrap() {
            Value::Array(items) => &mut items[key.parse::<usize>().unwrap()],
            object => &mut object[key],
        };
        match (insert, remove) {
            (Some(index), _) => part.as_array_mut().unwrap().insert(*index, value.clone()),
            (_, Some(index)) => _ = part.as_array_mut().unwrap().remove(*index),
            _ => *part = value.clone(),
        }
    }
}

#[test]
fn every_control_that_version_1_posted_still_does_its_job() {
    Table::of_version(1).check_controls();
}

#[test]
fn every_control_that_version_2_posted_still_does_its_job() {
    Table::of_version(2).check_controls();
}

#[test]
fn a_version_1_discord_game_opens_with_its_log_and_its_undo() {
    let (table, recorded) = (Table::of_version(1), json("v1/table-buttons.json"));
    table.check_exports();
    let mut replay = table.replay(recorded["channel"].as_str().unwrap());
    for (number, names) in (1..).zip(Vec::<Vec<String>>::deserialize(&recorded["log"]).unwrap()) {
        // This character's player had it forgotten.
        assert!(!shows(&replay.assert_logged(number, &names, None), "Vanisher"), "#{number}");
    }
    for _ in 0..recorded["undone"]["steps"].as_u64().unwrap() {
        ok(&mut replay.session, "/undo");
    }
    refused(&mut replay.session, "/undo");
    replay.assert_export_holds(&recorded["undone"]["export"], "all undone");
}

#[test]
fn version_2_games_open_with_their_logs_and_are_undone_as_the_release_undid_them() {
    let table = Table::of_version(2);
    table.check_exports();
    for history in Vec::<History>::deserialize(json("v2/table-history.json")).unwrap() {
        let mut replay = table.replay(&history.channel);
        for (number, logged) in (1..).zip(&history.log) {
            replay.assert_logged(number, &logged.names, logged.facts.as_ref());
        }
        let mut wanted = table.exports[&history.channel].clone();
        for (step, changes) in (1..).zip(&history.undone) {
            ok(&mut replay.session, "/undo");
            apply(changes, &mut wanted);
            replay.assert_export_holds(&wanted, &format!("after {step} undone"));
        }
        refused(&mut replay.session, "/undo");
    }
}
