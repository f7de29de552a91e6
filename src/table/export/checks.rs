//! Holding an imported file to what could have been typed.
//!
//! Each check is given the path of what it checks, so that a fault can say where it is.

use std::collections::{HashMap, HashSet};
use std::ops::RangeInclusive;

use super::amber_checks::{design, place, sorcerer};
use super::{
    CharacterFile, Dossier, Export, GameFile, MarvelFile, Seat, SheetFile, campaign_checks,
    ground_checks,
};
use crate::amber::rules::{MANA_RANGE, MOST_LYNCHPINS, Place, Sorcerer};
use crate::base::{CARRIED, FIGURE, LISTED_SPELLS, Name, clean, limits};
use crate::game::Document;
use crate::game::rules::effect::{Does, Effect};
use crate::game::rules::{Clock, LONGEST_DAY_HOURS, Rank};
use crate::marvel::rules::behaviour::Use;
use crate::marvel::rules::character::Power;
use crate::marvel::rules::magic::{Energy, Spell};
use crate::marvel::uses::view::describe;

pub(super) type Checked = Result<(), String>;

/// Far beyond any campaign, and far below where sums of turns would overflow.
pub(super) const LATEST_TURN: i128 = (1 << 53) - 1;

/// What a field of this name takes, where that does not hang on another field.
pub fn range_of(field: &str) -> Option<RangeInclusive<i128>> {
    Some(match field {
        "health" | "health_max" | "karma" | "fatigue" | "strain" => 0..=FIGURE.into(),
        "turns" => 1..=FIGURE.into(),
        "day" => 1..=LATEST_TURN,
        "elapsed" => 0..=LATEST_TURN,
        "day_hours" => 1..=LONGEST_DAY_HOURS.into(),
        "mana" => (*MANA_RANGE.start()).into()..=(*MANA_RANGE.end()).into(),
        "id" | "round" | "order" => 1..=i128::from(u32::MAX / 2),
        "ends" => 1..=LATEST_TURN,
        "shift" => (-limits::SHIFT).into()..=limits::SHIFT.into(),
        "lost_endurance" | "modifier" => 0..=Rank::all().count() as i128,
        "popularity" => (-limits::POPULARITY).into()..=limits::POPULARITY.into(),
        "die" => 1..=10,
        "lynchpins" => 0..=MOST_LYNCHPINS.into(),
        _ => return None,
    })
}

pub(super) fn require(holds: bool, path: &str, fault: &str) -> Checked {
    if holds { Ok(()) } else { Err(format!("{path} {fault}")) }
}

pub(super) fn within(path: &str, number: impl Into<i128>, range: RangeInclusive<i128>) -> Checked {
    let (number, least, most) = (number.into(), range.start(), range.end());
    let fault = format!("takes a whole number from {least} to {most}, and has {number}");
    require(range.contains(&number), path, &fault)
}

pub(super) fn figure(at: &str, field: &str, number: impl Into<i128>) -> Checked {
    range_of(field).map_or(Ok(()), |range| within(&format!("{at}.{field}"), number, range))
}

pub(super) fn at_most(path: &str, count: usize, things: &str, most: usize) -> Checked {
    require(count <= most, path, &format!("has {count} {things}, and the limit is {most}"))
}

pub(super) fn each<T>(path: &str, list: &[T], check: impl Fn(&str, &T) -> Checked) -> Checked {
    list.iter().enumerate().try_for_each(|(index, item)| check(&format!("{path}[{index}]"), item))
}

pub(super) fn named_apart<T>(path: &str, list: &[T], key: impl Fn(&T) -> String) -> Checked {
    let mut seen = HashMap::new();
    for (index, item) in list.iter().enumerate() {
        if let Some(first) = seen.insert(key(item), index) {
            return Err(format!(
                "{path}[{index}] has the same name as {path}[{first}], and each needs its own"
            ));
        }
    }
    Ok(())
}

pub(super) fn text(path: &str, text: &str, most: usize) -> Checked {
    at_most(path, text.chars().count(), "characters", most)?;
    let fault = "takes one line of text, with no stray spaces or control characters";
    require(!text.is_empty() && clean(text) == text, path, fault)
}

impl Export for CharacterFile {
    const FORMAT: &'static str = "entreat-character";
    const MADE_BY: &'static str = "/character export";

    fn check(&self) -> Checked {
        dossier("character", &self.character)
    }
}

impl Export for GameFile {
    const FORMAT: &'static str = "entreat-game";
    const MADE_BY: &'static str = "/game export";

    fn check(&self) -> Checked {
        let Self { beings, stances, places, characters: seats, .. } = self;
        clock(self.clock)?;
        at_most("it", seats.len(), "characters", limits::CHARACTERS)?;
        named_apart("characters", seats, |seat| seat.character.name.key())?;
        named_apart("beings", beings, Document::key)?;
        named_apart("stances", stances, Document::key)?;
        named_apart("places", places, Document::key)?;
        each("beings", beings, |at, being| {
            at_most(&format!("{at}.spells"), being.spells.len(), "spells", LISTED_SPELLS)
        })?;
        each("places", places, place)?;
        named_apart("shared", &self.shared, Document::key)?;
        each("shared", &self.shared, design)?;
        let known: HashSet<_> = places.iter().map(Place::key).collect();
        each("characters", seats, |at, one| seat(at, one, &known))?;
        one_active_each(seats)?;
        fight(self)?;
        ground_checks::ground_and_encounters(self)?;
        campaign_checks::campaign(self)?;
        let owned = seats.iter().map(|Seat { character, .. }| {
            character.spells.len()
                + character.crafted.len()
                + character.contacts.len()
                + character.powers.len()
        });
        let things =
            beings.len() + stances.len() + places.len() + self.shared.len() + owned.sum::<usize>();
        at_most(
            "it",
            things,
            "spells, powers, contacts, beings and places in all",
            limits::OTHER_THINGS,
        )
    }
}

fn fight(GameFile { fight, departed, characters: seats, .. }: &GameFile) -> Checked {
    at_most("departed", departed.len(), "characters", limits::OTHER_THINGS)?;
    each("departed", departed, |at, record| {
        figure(at, "id", record.id)?;
        within(&format!("{at}.bounty"), record.bounty, 0..=10 * i128::from(FIGURE))
    })?;
    let mut ids = HashSet::new();
    for (index, seat) in seats.iter().enumerate() {
        let at = format!("characters[{index}]");
        seat.id.map_or(Ok(()), |id| figure(&at, "id", id))?;
        require(
            seat.id.is_none_or(|id| ids.insert(id)),
            &format!("{at}.id"),
            "is that of an earlier character",
        )?;
        let left = seat.part.and_then(|part| part.attacks_left);
        left.map_or(Ok(()), |left| {
            figure(&format!("{at}.part.attacks_left"), "shift", left.shift)
        })?;
    }
    at_most(
        "fight",
        seats.iter().filter(|seat| seat.part.is_some()).count(),
        "characters",
        limits::FIGHTERS,
    )?;
    let Some(fight) = fight else { return Ok(()) };
    figure("fight", "round", fight.number)?;
    each("fight.initiative", &fight.initiative, |at, side| {
        figure(at, "die", side.die).and_then(|()| figure(at, "modifier", side.modifier))
    })
}

pub(super) fn power(at: &str, power: &Power) -> Checked {
    require(!power.lacks_a_rank(), &format!("{at}.rank"), "is needed for all but a talent")?;
    own_uses(at, power.uses.as_deref())?;
    power.note.iter().try_for_each(|note| text(&format!("{at}.note"), note, limits::TEXT_CHARS))
}

fn own_uses(at: &str, uses: Option<&[Use]>) -> Checked {
    let (at, uses) = (format!("{at}.uses"), uses.unwrap_or_default());
    at_most(&at, uses.len(), "uses", limits::USES)?;
    named_apart(&at, uses, |it| it.label.as_ref().map(Name::key).unwrap_or_default())?;
    each(&at, uses, behaviour)
}

pub(super) fn behaviour(at: &str, one: &Use) -> Checked {
    one.text.iter().try_for_each(|words| text(&format!("{at}.text"), words, limits::TEXT_CHARS))?;
    one.flaw().map_or(Ok(()), |flaw| {
        Err(format!("{at} breaks a rule: {}", describe::flaw(flaw).trim_end_matches('.')))
    })
}

pub(super) fn effect(at: &str, effect: &Effect) -> Checked {
    super::amber_checks::enchantment(at, effect)?;
    at_most(&format!("{at}.also"), effect.also.len(), "operations", limits::USES)?;
    for part in effect.parts() {
        let shift = match *part {
            Does::Backlash | Does::Sustains(_) => {
                return Err(format!("{at} belongs under backlash or sustained"));
            }
            Does::Dodging(shift) | Does::Opening(shift) | Does::Shifts(_, shift, _) => shift,
            _ => part.shift(),
        };
        figure(at, "shift", shift)?;
    }
    within(&format!("{at}.copy"), effect.copy, 0..=FIGURE.into())?;
    within(&format!("{at}.made[1]"), effect.made.1, 0..=FIGURE.into())?;
    let protection = effect.does.enchantment().and_then(|it| it.protection);
    protection
        .map_or(Ok(()), |level| within(&format!("{at}.does.sorcery.protection"), level, 0..=8))?;
    effect.ends.map_or(Ok(()), |ends| figure(at, "ends", ends))
}

fn clock(clock: Clock) -> Checked {
    figure("clock", "day_hours", clock.day_hours)?;
    figure("clock", "day", clock.day)?;
    figure("clock", "elapsed", clock.elapsed)?;
    within("clock.turn", clock.turn, 0..=i128::from(clock.day_turns()) - 1)
}

fn seat(at: &str, seat: &Seat, places: &HashSet<String>) -> Checked {
    dossier(&format!("{at}.character"), &seat.character)?;
    text(&format!("{at}.player"), &seat.player, limits::NAME_CHARS)?;
    each(&format!("{at}.active_for"), &seat.active_for, |at, member| {
        text(at, member, limits::NAME_CHARS)
    })?;
    named_apart(&format!("{at}.picks"), &seat.picks, Document::key)?;
    named_apart(&format!("{at}.calls"), &seat.calls, Document::key)?;
    each(&format!("{at}.visited"), &seat.visited, |at, visit| {
        require(places.contains(&visit.key()), at, "takes one of the file's places")
    })?;
    let SheetFile::Amber(Sorcerer { place: Some(place), .. }) = &seat.character.sheet else {
        return Ok(());
    };
    let fault = format!("takes null or the name of one of the file's places, and has “{place}”");
    require(places.contains(&place.key()), &format!("{at}.character.sheet.amber.place"), &fault)
}

fn one_active_each(seats: &[Seat]) -> Checked {
    let mut seen = HashSet::new();
    for (index, seat) in seats.iter().enumerate() {
        if let Some(member) = seat.active_for.iter().find(|member| !seen.insert(*member)) {
            return Err(format!(
                "characters[{index}].active_for names {member} again, and a member has one active character"
            ));
        }
    }
    Ok(())
}

fn dossier(
    at: &str,
    Dossier { sheet, spells, crafted, contacts, powers, notes, effects, .. }: &Dossier,
) -> Checked {
    at_most(&format!("{at}.effects"), effects.len(), "effects", limits::EFFECTS_IN_A_FILE)?;
    each(&format!("{at}.effects"), effects, |at, held| {
        require(
            matches!(held.does, Does::Sorcery(_) | Does::Ruled { .. }),
            &format!("{at}.does"),
            "takes sorcery or ruled",
        )?;
        effect(at, held)
    })?;
    at_most(&format!("{at}.notes"), notes.len(), "notes", CARRIED)?;
    each(&format!("{at}.notes"), notes, |at, note| text(at, note, limits::TEXT_CHARS))?;
    let powers_at = format!("{at}.powers");
    at_most(&powers_at, powers.len(), "powers", limits::POWERS)?;
    named_apart(&powers_at, powers, Document::key)?;
    each(&powers_at, powers, power)?;
    let [spells_at, crafted_at, contacts_at] =
        ["spells", "crafted", "contacts"].map(|field| format!("{at}.{field}"));
    at_most(&spells_at, spells.len(), "spells", limits::SPELLS)?;
    at_most(&crafted_at, crafted.len(), "spells", limits::SPELLS)?;
    at_most(&contacts_at, contacts.len(), "contacts", limits::OTHER_THINGS)?;
    named_apart(&spells_at, spells, Document::key)?;
    named_apart(&crafted_at, crafted, Document::key)?;
    named_apart(&contacts_at, contacts, Document::key)?;
    each(&spells_at, spells, spell)?;
    each(&crafted_at, crafted, design)?;
    match sheet {
        SheetFile::Marvel(sheet) => {
            require(crafted.is_empty(), &crafted_at, "takes an empty list for a Marvel character")?;
            marvel(&format!("{at}.sheet.marvel"), sheet)
        }
        SheetFile::Amber(sheet) => {
            require(powers.is_empty(), &powers_at, "takes an empty list for an Amber character")?;
            require(spells.is_empty(), &spells_at, "takes an empty list for an Amber character")?;
            sorcerer(&format!("{at}.sheet.amber"), sheet)
        }
    }
}

pub(super) fn spell(at: &str, spell: &Spell) -> Checked {
    let (subs_at, subs) = (format!("{at}.sub_spells"), &spell.sub_spells);
    if spell.energy == Energy::Group {
        one_or_more(&subs_at, subs.len(), "sub-spells", LISTED_SPELLS)?;
    } else {
        require(subs.is_empty(), &subs_at, "takes an empty list unless the energy is group")?;
    }
    named_apart(&subs_at, subs, Name::key)?;
    require(
        spell.being.is_none() || spell.energy.names_a_being(),
        &format!("{at}.being"),
        &format!("takes only null when the energy is {}", spell.energy),
    )?;
    own_uses(at, spell.uses.as_deref())?;
    spell.note.iter().try_for_each(|note| text(&format!("{at}.note"), note, limits::TEXT_CHARS))
}

pub(super) fn one_or_more(path: &str, count: usize, things: &str, most: usize) -> Checked {
    let fault = format!("takes from 1 to {most} {things}, and has {count}");
    require((1..=most).contains(&count), path, &fault)
}

fn marvel(at: &str, sheet: &MarvelFile) -> Checked {
    figure(at, "health_max", sheet.health_max)?;
    within(&format!("{at}.health"), sheet.health, 0..=sheet.health_max.into())?;
    figure(at, "karma", sheet.karma)?;
    figure(at, "lost_endurance", sheet.lost_endurance)?;
    sheet.popularity.iter().try_for_each(|&it| figure(at, "popularity", it))?;
    at_most(&format!("{at}.stunts"), sheet.stunts.len(), "stunts", CARRIED)?;
    at_most(&format!("{at}.effects"), sheet.effects.len(), "effects", limits::EFFECTS_IN_A_FILE)?;
    each(&format!("{at}.effects"), &sheet.effects, effect)?;
    let (backlash_at, sustained_at) = (format!("{at}.backlash"), format!("{at}.sustained"));
    at_most(&backlash_at, sheet.backlash.len(), "backlashes", CARRIED)?;
    each(&backlash_at, &sheet.backlash, |at, backlash| figure(at, "turns", backlash.turns))?;
    let order = "takes the fewest turns first, and of equals the secret ones last";
    require(sheet.backlash.is_sorted(), &backlash_at, order)?;
    at_most(&sustained_at, sheet.sustained.len(), "spells", CARRIED)?;
    each(&sustained_at, &sheet.sustained, |at, spell| {
        at_most(&format!("{at}.targets"), spell.targets.len(), "targets", limits::TARGETS)
    })
}
