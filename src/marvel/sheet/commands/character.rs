//! Making and changing a Marvel character.

use std::collections::HashSet;

use crate::base::{Match, Name, code, limits, name};
use crate::game::rules::Rank;
use crate::game::{Character, Game, Result, refuse};
use crate::marvel::magic::view::facts;
use crate::marvel::rules::character::MarvelSheet;
use crate::marvel::rules::faserip::Rating;
use crate::marvel::rules::magic::Alignment;
use crate::marvel::sheet::Snapshot;
use crate::marvel::sheet::view::{SheetRefusal, changes, sheet};
use crate::marvel::{catalogue, rating, suggestions};
use crate::play::commands::identity::{NAME, PLAYER, PORTRAIT, edit_identity};
use crate::play::options::for_each_copy;
use crate::play::{CHARACTER, NPC, actor};
use crate::ui::{Access, Args, Card, Command, Opt, Reply, choice, name, number};

const FIGHTING: Opt<Rating> = rating("fighting", "Fighting");
const AGILITY: Opt<Rating> = rating("agility", "Agility");
const STRENGTH: Opt<Rating> = rating("strength", "Strength");
const ENDURANCE: Opt<Rating> = rating("endurance", "Endurance");
const REASON: Opt<Rating> = rating("reason", "Reason");
const INTUITION: Opt<Rating> = rating("intuition", "Intuition");
const PSYCHE: Opt<Rating> = rating("psyche", "Psyche, as Amazing, Am, 47 or Am (47)");
const HEALTH: Opt<u32> =
    number("health", "Full Health, if not F + A + S + E", 1, limits::FIGURE as i64);
const KARMA: Opt<u32> = number("karma", "Karma, if not R + I + P", 0, limits::FIGURE as i64);
const RESOURCES: Opt<Rating> =
    rating("resources", "Resources, for buying things; Typical unless set");
const POPULARITY: Opt<i32> = number(
    "popularity",
    "Popularity, which may be negative; 10 unless set",
    -limits::POPULARITY as i64,
    limits::POPULARITY as i64,
);
const SCHOOL: Opt<Name> = name("school", "School of magic", suggestions::schools);
const ALIGNMENT: Opt<Alignment> =
    choice("alignment", "The school's side; a known school brings its own");
const COUNT: Opt<usize> = number("count", "Numbered copies of an NPC", 1, limits::COPIES as i64);

pub static CREATE: Command = Command {
    name: "character create marvel",
    about: "Make a Marvel character; abilities left out are Typical",
    example: "/character create marvel name:Selene psyche:Incredible",
    access: Access::Anyone,
    options: &[
        NAME.required(),
        PSYCHE.required(),
        FIGHTING.spec,
        AGILITY.spec,
        STRENGTH.spec,
        ENDURANCE.spec,
        REASON.spec,
        INTUITION.spec,
        HEALTH.spec,
        KARMA.spec,
        SCHOOL.spec,
        ALIGNMENT.spec,
        NPC.spec,
        COUNT.spec,
    ],
    run: create,
};

pub static EDIT: Command = Command {
    name: "character edit marvel",
    about: "Change a Marvel character",
    example: "/character edit marvel psyche:Amazing",
    access: Access::Anyone,
    options: &[
        CHARACTER.spec,
        NAME.spec,
        PSYCHE.spec,
        FIGHTING.spec,
        AGILITY.spec,
        STRENGTH.spec,
        ENDURANCE.spec,
        REASON.spec,
        INTUITION.spec,
        HEALTH.spec,
        KARMA.spec,
        SCHOOL.spec,
        ALIGNMENT.spec,
        RESOURCES.spec,
        POPULARITY.spec,
        PORTRAIT.spec,
        NPC.spec,
        PLAYER.spec,
    ],
    run: |game, args| for_each_copy(game, args, edit),
};

fn abilities(args: &Args<'_>, mut abilities: [Rating; 7]) -> Result<[Rating; 7]> {
    let options = [FIGHTING, AGILITY, STRENGTH, ENDURANCE, REASON, INTUITION, PSYCHE];
    abilities
        .iter_mut()
        .zip(options)
        .try_for_each(|(ability, option)| args.fill(ability, option))?;
    Ok(abilities)
}

fn fill(sheet: &mut MarvelSheet, args: &Args<'_>) -> Result<()> {
    let (unhurt, summed) = (
        sheet.health == sheet.health_max,
        sheet.health_max == MarvelSheet::new(sheet.abilities).health_max,
    );
    sheet.abilities = abilities(args, sheet.abilities)?;
    let usual =
        if summed { MarvelSheet::new(sheet.abilities).health_max } else { sheet.health_max };
    sheet.set_health_max(args.get(HEALTH)?.unwrap_or(usual));
    if unhurt {
        sheet.health = sheet.health_max;
    }
    args.fill(&mut sheet.karma, KARMA)?;
    sheet.resources = args.get(RESOURCES)?.or(sheet.resources);
    sheet.popularity = args.get(POPULARITY)?.or(sheet.popularity);
    if let Some(typed) = args.get(SCHOOL)? {
        let known = name::find(
            &typed,
            catalogue::SCHOOLS.iter().collect(),
            |school| &school.name,
            Match::Part,
        )
        .ok();
        sheet.alignment = known.map_or(sheet.alignment, |school| school.alignment);
        sheet.school = Some(known.map_or(typed, |school| school.name.clone()));
    }
    args.fill(&mut sheet.alignment, ALIGNMENT)
}

fn create(game: &mut Game<'_>, args: &Args<'_>) -> Result<Reply> {
    let (name, npc) = (args.need(NAME)?, args.is(NPC)?);
    args.need(PSYCHE)?;
    let mut sheet = MarvelSheet::new(abilities(args, [Rank::TYPICAL.into(); 7])?);
    fill(&mut sheet, args)?;
    let names = match args.get(COUNT)? {
        None | Some(1) => vec![name],
        Some(_) if !npc => {
            return refuse(SheetRefusal::CopiesOfAPlayer);
        }
        Some(count) => (1..=count).map(|number| name.numbered(number)).collect(),
    };
    for name in &names {
        game.create_character(name.clone(), npc, Box::new(sheet.clone()))?;
    }
    let (first, last) = (&names[0], &names[names.len() - 1]);
    let line = if first == last {
        format!("{first} joins the game.")
    } else {
        format!("{first} to {last} join the game.")
    };
    let whose = if npc { format!(" character:{first}") } else { String::new() };
    let next =
        format!("Next, teach a spell: {}", code(format!("/spell add name:Bands rank:Good{whose}")));
    Ok(sheet::with_figures(Card::public(line).private_if(npc).title(first), &sheet)
        .lines([next])
        .into())
}

fn edit(game: &mut Game<'_>, args: &Args<'_>) -> Result<Reply> {
    let mut character: Character = actor(game, args)?;
    let before = game.snapshot(&mut character)?;
    fill(character.marvel()?, args)?;
    let changed = changes::changes(&before, &game.snapshot(&mut character)?);
    edit_identity(game, args, character, changed)
}

/// Adds a sheet to a card. `trim` removes what the card must not show, but not from the facts.
pub fn with_sheet(
    game: &Game<'_>,
    character: &mut Character,
    card: Card,
    trim: impl Fn(&mut Snapshot),
) -> Result<Reply> {
    let (mut own, stances) = (game.snapshot(character)?, game.stances(character.id)?);
    let facts = facts::sheet(Some(&own.name), &own.sheet, &own.spells, &own.powers, &stances);
    trim(&mut own);
    let known = if stances.is_empty() { HashSet::new() } else { game.being_keys()? };
    let (beings, people): (Vec<_>, Vec<_>) =
        stances.into_iter().partition(|(name, _)| known.contains(&name.key()));
    let card =
        sheet::with_figures(card.title(&own.name).portrait(character.portrait.clone()), &own.sheet);
    let card = sheet::with_spells(sheet::with_powers(card, &own.powers), &own.spells);
    let card = sheet::with_contacts(
        sheet::with_talents_and_gear(card, &own.powers, &own.sheet.stunts),
        &beings,
        &people,
    );
    Ok(Reply::from(card.section("Notes", own.notes)).facts(facts))
}
