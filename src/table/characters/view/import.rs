//! The result of an import: what was read, what changed and what was guessed.

use std::collections::BTreeMap;

use serde_json::{Value, json};

use crate::amber::sheet::view;
use crate::base::{Name, clip, count, few, limits, series, wrapped};
use crate::marvel::rules::character::PowerKind;
use crate::marvel::sheet::reader::{Assumed, Doubts, ParsedSheet};
use crate::marvel::sheet::view::changes;
use crate::marvel::uses::commands::set_up::Idle;
use crate::table::characters::{CharacterPress, Imported};
use crate::table::export::SheetFile;
use crate::ui::{Card, Control, Menu, MenuItem, Reply};

pub fn changes(Imported { before, after, .. }: &Imported) -> Vec<String> {
    let Some(before) = before else { return Vec::new() };
    if let (SheetFile::Amber(old), SheetFile::Amber(new)) = (&before.sheet, &after.sheet) {
        return view::imported(old, new, &before.crafted, &after.crafted);
    }
    let snapshots = before.snapshot().zip(after.snapshot());
    snapshots.map(|(before, after)| changes::changes(&before, &after)).unwrap_or_default()
}

/// The summary card, to which the caller adds the sheet.
pub fn headline(imported: &Imported, mut changes: Vec<String>) -> Card {
    let Imported { character, before, reading, .. } = imported;
    let verb = if before.is_some() { "is brought up to date" } else { "joins the game" };
    let talents = reading.powers.iter().filter(|power| power.kind == PowerKind::Talent).count();
    let counts = [
        (reading.spells.len() + imported.crafted, "spell"),
        (reading.powers.len() - talents, "power"),
        (talents, "talent"),
    ];
    let brought = series(
        counts.iter().filter(|(number, _)| *number > 0).map(|(number, noun)| count(number, noun)),
        "and",
    );
    let brought = match (brought.is_empty(), character.sheet.marvel()) {
        (false, _) => format!(", with {brought} from the sheet"),
        (true, Some(_)) => ", with no spells or powers from the sheet".to_owned(),
        (true, None) => String::new(),
    };
    if before.is_some() && changes.is_empty() {
        changes.push(
            "Nothing. A figure that the file has not changed stays as play left it.".to_owned(),
        );
    }
    let line =
        format!("{} {verb}{brought}.{}", character.name, not_read(reading.doubts.unread_count));
    Card::public(line).private_if(character.is_private()).section("What changed", changes)
}

fn not_read(lines: usize) -> String {
    if lines == 0 { String::new() } else { format!(" {} could not be read.", count(lines, "line")) }
}

pub fn unread(doubts: &Doubts) -> impl Iterator<Item = &str> {
    doubts.unread.iter().map(|(line, _)| line.as_str())
}

fn with_reasons(doubts: &Doubts) -> impl Iterator<Item = String> {
    let more = doubts.unread_count.saturating_sub(doubts.unread.len());
    doubts
        .unread
        .iter()
        .map(|(line, why)| format!("“{line}”: {why}"))
        .chain((more > 0).then(|| format!("… and {more} more")))
}

/// The spells and powers of a sheet that have no behaviour. An export's are as their owner left them.
fn idle(Imported { character, after, reading, .. }: &Imported) -> Vec<Name> {
    let all = Idle::among(character.id, &after.spells, &after.powers);
    all.into_iter().filter(|_| !reading.exported).map(|it| it.name).collect()
}

/// A private card of unread lines and guesses, with menus to correct the guesses.
pub fn doubts(imported: &Imported) -> Option<Card> {
    let (Imported { character, reading, kept, .. }, idle) = (imported, idle(imported));
    let ParsedSheet { doubts, spells, .. } = reading;
    let recast_item = |name: &Name| {
        let other = if spells.iter().any(|spell| spell.name == *name) { "power" } else { "spell" };
        MenuItem::new(name, format!("Make {name} a {other}"))
    };
    let menus = [
        Menu::new(
            "Spell or power?",
            "entries",
            doubts.spell_or_power.iter().map(recast_item),
            CharacterPress::Recast(character.id),
        ),
        Menu::new(
            "Another name?",
            "names",
            &doubts.other_names,
            CharacterPress::Rename(character.id),
        ),
    ];
    let card = Card::private(format!("Please check how the sheet of {} was read.", character.name))
        .section("These do nothing yet", wrapped(&idle))
        .section("Could not be read", with_reasons(doubts))
        .section(
            "Assumed",
            doubts
                .guessed_name
                .then(|| format!("The name is taken to be “{}”.", character.name))
                .into_iter()
                .chain(doubts.assumed.iter().map(Assumed::to_string)),
        )
        .section("Not on that sheet, and kept", wrapped(kept));
    let set_up = (!idle.is_empty()).then(|| Idle::button(character.id));
    Some(card.controls(menus.into_iter().filter_map(Menu::control).chain(set_up)))
        .filter(Card::has_embed)
}

pub fn roster(imported: &[Imported], undo: Option<Control>) -> Reply {
    let (known, new): (Vec<_>, Vec<_>) = imported.iter().partition(|it| it.before.is_some());
    let counts = [(new.len(), "new"), (known.len(), "brought up to date")];
    let counts = series(
        counts
            .iter()
            .filter(|(number, _)| *number > 0)
            .map(|(number, how)| format!("{number} {how}")),
        "and",
    );
    let doubts = || imported.iter().map(|it| &it.reading.doubts);
    let line = format!(
        "The roster's NPCs are in: {counts}.{}",
        not_read(doubts().map(|it| it.unread_count).sum())
    );
    let names: Vec<_> = new.iter().map(|it| &it.character.name).collect();
    let changed = known
        .iter()
        .map(|it| (&it.character.name, changes(it)))
        .filter(|(_, changes)| !changes.is_empty());
    let unread_lines = imported.iter().flat_map(|it| {
        with_reasons(&it.reading.doubts).map(|line| format!("{}: {line}", it.character.name))
    });
    let unfinished = Vec::from_iter(
        imported.iter().map(|it| (&it.character, idle(it))).filter(|(_, idle)| !idle.is_empty()),
    );
    // Most rows share assumptions, so each is listed once, with the names that it applies to.
    let mut assumed = BTreeMap::<_, Vec<_>>::new();
    for it in imported {
        it.reading.doubts.assumed.iter().for_each(|guess| {
            assumed.entry(guess.to_string()).or_default().push(&it.character.name)
        });
    }
    let card = Card::private(line)
        .section("Could not be read", unread_lines)
        .section(
            "What changed",
            changed.map(|(name, changes)| {
                clip(&format!("{name}: {}", changes.join("; ")), limits::TEXT_CHARS)
            }),
        )
        .section(
            "These do nothing yet",
            unfinished.iter().map(|(it, idle)| format!("{}: {}", it.name, few(idle))),
        )
        .section("New", wrapped(&names))
        .section(
            "Assumed",
            assumed.iter().map(|(sentence, names)| format!("{}: {sentence}", few(names))),
        );
    let characters: Value = imported.iter().map(|it| it.character.name.as_str()).collect();
    let set_up = Menu::new(
        "Set them up",
        "characters",
        unfinished.iter().map(|(it, _)| &it.name),
        CharacterPress::SetUpOne,
    );
    Reply::from(card.controls(set_up.control().into_iter().chain(undo))).facts(
        json!({"characters": characters, "unread": doubts().flat_map(unread).collect::<Value>()}),
    )
}
