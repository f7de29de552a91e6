//! `/character import`: a character or a roster, from an attached or a pasted sheet.

use std::collections::HashSet;

use super::character::sheet_reply;
use crate::amber;
use crate::amber::rules::{Design, Sorcerer};
use crate::amber::sheet::commands::character::{BRUTE, EXPERTISE, FINESSE, apply_options};
use crate::base::{Name, limits};
use crate::game::rules::CharacterId;
use crate::game::{Game, GameRefusal, Result, refuse};
use crate::marvel::sheet::Snapshot;
use crate::marvel::sheet::reader::ParsedSheet;
use crate::play::{NPC, undo_button};
use crate::table::ImportRefusal;
use crate::table::characters::{CharacterPress, Import, Readings, import, read_sheet, view};
use crate::ui::{
    Access, Args, Card, Command, Field, FileKind, Menu, Opt, Press, Reply, file, new_name,
};

const FILE: Opt<String> = file(
    "The sheet. Leave it out to paste one",
    FileKind { most_bytes: limits::SHEET_BYTES, parse: |text| Ok(Box::new(read_sheet(text)?)) },
);
const NAME: Opt<Name> = new_name("The name, if not the sheet's; of a roster, the row to take");
/// The name of the paste form's field.
pub const PASTED: &str = "sheet";
/// A menu of rows stores every row, so it is offered only up to this size.
const MENU_BYTES: usize = 400 << 10;

pub static IMPORT: Command = Command {
    name: "character import",
    about: "Bring a stat block, a spreadsheet, a roster of NPCs, or another program's export",
    example: "/character import file:selene.txt",
    access: Access::Anyone,
    options: &[FILE.spec, NPC.spec, NAME.spec],
    run: import,
};

fn import(game: &mut Game<'_>, args: &Args<'_>) -> Result<Reply> {
    let (npc, name) = (args.is(NPC)?, args.get(NAME)?);
    if npc {
        game.require_gm("make an NPC")?;
    }
    match args.file::<Readings>() {
        Some(read) => import_readings(game, npc, name, read.cloned().map_err(String::clone)),
        None => {
            let fields =
                vec![Field { paragraph: true, ..Field::line(PASTED, "Paste the sheet", "") }];
            Ok(Reply::form("Import a character", fields, CharacterPress::Paste { npc, name }))
        }
    }
}

pub fn pasted(
    game: &mut Game<'_>,
    npc: bool,
    name: Option<Name>,
    form: &Args<'_>,
) -> Result<Reply> {
    import_readings(game, npc, name, read_sheet(form.text(PASTED).unwrap_or_default()))
}

fn import_readings(
    game: &mut Game<'_>,
    npc: bool,
    name: Option<Name>,
    read: std::result::Result<Readings, String>,
) -> Result<Reply> {
    let (mut readings, crafted) = read.map_err(|why| ImportRefusal::UnreadableSheet { why })?;
    match name {
        _ if readings.len() == 1 => import_one(game, npc, name, readings.remove(0), crafted),
        None if npc => import_roster(game, readings),
        name => choose_row(game, npc, readings, name),
    }
}

/// Imports the row with this name, or else offers a menu of the rows.
pub fn choose_row(
    game: &mut Game<'_>,
    npc: bool,
    mut rows: Vec<ParsedSheet>,
    name: Option<Name>,
) -> Result<Reply> {
    if let Some(place) = rows.iter().position(|row| {
        row.name.as_ref().zip(name.as_ref()).is_some_and(|(own, typed)| own.is(typed))
    }) {
        return import_one(game, npc, None, rows.swap_remove(place), Vec::new());
    }
    let held = rows.len();
    let names: Vec<_> = rows.iter().filter_map(|row| row.name.clone()).collect();
    let press = Press::from(CharacterPress::ChooseRow { npc, rows });
    if press.encode().0.len() > MENU_BYTES {
        return refuse(ImportRefusal::TooManyToOffer { held });
    }
    let refusal = ImportRefusal::SeveralCharacters { held };
    let menu = Menu::new("The character to import", "characters", names, press.clone());
    Ok(Reply { shown_by: Some(press), ..Reply::refusal(refusal, menu.control()) })
}

fn import_roster(game: &mut Game<'_>, readings: Vec<ParsedSheet>) -> Result<Reply> {
    let mut imported = Vec::new();
    for reading in readings {
        let name = reading.name.clone().ok_or(ImportRefusal::Nameless)?;
        imported.push(Import { name, npc: true, reading, crafted: Vec::new() }.perform(game)?);
    }
    game.note.irreversible = !game.has_changed();
    Ok(view::import::roster(&imported, undo_button(game)))
}

fn import_one(
    game: &mut Game<'_>,
    npc: bool,
    name: Option<Name>,
    mut reading: ParsedSheet,
    crafted: Vec<Design>,
) -> Result<Reply> {
    if name.is_some() {
        reading.doubts.settle_name();
    }
    let name = name.or(reading.name.clone()).ok_or(ImportRefusal::Nameless)?;
    if reading.is_unfinished {
        return Ok(unfinished(npc, ParsedSheet { name: Some(name), ..reading }));
    }
    let imported = Import { name, npc, reading, crafted }.perform(game)?;
    // An import that changes nothing still gets an entry, so that paging never runs it again.
    game.note.irreversible = !game.has_changed();
    game.note.details = view::import::changes(&imported);
    let headline = view::import::headline(&imported, game.note.details.clone());
    // The public card shows what the file held, and nothing that only the old sheet held.
    let spells: HashSet<_> = imported.reading.spells.iter().map(|it| it.name.folded()).collect();
    let powers: HashSet<_> = imported.reading.powers.iter().map(|it| it.name.folded()).collect();
    let as_read = |dossier: &mut Snapshot| {
        dossier.spells.retain(|spell| spells.contains(spell.name.folded()));
        dossier.powers.retain(|power| powers.contains(power.name.folded()));
        dossier.spells.iter_mut().for_each(|spell| spell.note = None);
        dossier.powers.iter_mut().for_each(|power| power.note = None);
        dossier.notes.clear();
    };
    let mut reply = sheet_reply(game, imported.character.clone(), headline, as_read)?;
    if !reply.facts.is_null() {
        reply.facts["unread"] = view::import::unread(&imported.reading.doubts).collect();
    }
    Ok(reply.and(view::import::doubts(&imported)))
}

/// Corrects an import's guess of whether an item is a spell or a power.
pub fn recast(game: &mut Game<'_>, id: CharacterId, name: &Name) -> Result<Reply> {
    let (character, is_now_a_spell) = import::recast(game, id, name)?;
    let line = format!(
        "{}'s {name} is now a {}.",
        character.name,
        if is_now_a_spell { "spell" } else { "power" }
    );
    Ok(Card::private(line).controls(undo_button(game)).into())
}

pub fn rename(game: &mut Game<'_>, id: CharacterId, name: Name) -> Result<Reply> {
    let mut character = game.act_for(id)?;
    let card = Card::public(format!("{} is now called {name}.", character.name))
        .private_if(character.is_private());
    game.rename(&mut character, name)?;
    game.save(&character)?;
    Ok(card.controls(undo_button(game)).into())
}

/// The reply to an Amber sheet that lacks the three magical attributes. Nothing is made yet.
fn unfinished(npc: bool, reading: ParsedSheet) -> Reply {
    let read = reading.name.as_ref().zip(reading.sheet.sorcerer());
    let mut facts = read
        .map(|(name, sorcerer)| amber::casting::view::facts::sheet(name, sorcerer))
        .unwrap_or_default();
    for unknown in ["brute", "finesse", "expertise"] {
        facts[unknown].take();
    }
    let taken = read.map(|(name, it)| {
        format!(
            "{name}: nature {}, Endurance {}, Karma {}, Power Words {}.",
            it.nature,
            it.endurance(),
            it.karma,
            it.power_words
        )
    });
    let card = Card::private(
        "That is an Amber sheet. It lacks Brute Psyche, Psyche Finesse and Magical Expertise, so nothing is made until you fill them in.",
    );
    let press = Press::from(CharacterPress::FillIn { npc, sheet: Box::new(reading) }).in_place();
    Reply::from(card.lines(taken).next_step("Fill in", press)).facts(facts)
}

pub fn fill_in(
    game: &mut Game<'_>,
    npc: bool,
    mut reading: ParsedSheet,
    form: &Args<'_>,
) -> Result<Reply> {
    if !form.has(BRUTE) {
        // A sheet that is brought again suggests the scores that its sorcerer already has.
        let mut import = Import {
            name: reading.name.clone().ok_or(ImportRefusal::Nameless)?,
            npc,
            reading: reading.clone(),
            crafted: Vec::new(),
        };
        let known = import.known(game)?.map(|it| game.directing(it.id)).transpose()?;
        let suggested = known
            .iter()
            .map(|it| &it.sheet)
            .chain([&reading.sheet])
            .find_map(|it| it.sorcerer())
            .ok_or(GameRefusal::StalePress)?;
        let fields = [
            (BRUTE, suggested.brute),
            (FINESSE, suggested.finesse),
            (EXPERTISE, suggested.expertise),
        ];
        let fields =
            fields.map(|(option, points)| Field::line(option, option.spec.help, points)).into();
        return Ok(Reply::form(
            "The magical attributes, in points",
            fields,
            CharacterPress::FillIn { npc, sheet: Box::new(reading) },
        ));
    }
    apply_options(game, reading.sheet.get_mut::<Sorcerer>().ok_or(GameRefusal::StalePress)?, form)?;
    import_one(game, npc, None, ParsedSheet { is_unfinished: false, ..reading }, Vec::new())
}
