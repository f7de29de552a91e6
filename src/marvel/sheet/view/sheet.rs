//! A Marvel character's sheet, current state and changes.

use crate::base::text::words::{bar, few_of, signed, times};
use crate::base::{Keyword, Name, change, commas, count, on_targets, wrapped};
use crate::game::Audience;
use crate::game::rules::effect::{Effect, Effects, Means};
use crate::game::rules::{Edition, HouseRules};
use crate::marvel::magic::view::cast::pool_changes;
use crate::marvel::magic::view::refusals::cannot_cast;
use crate::marvel::magic::{Pick, Pools};
use crate::marvel::rules::behaviour::{Lasts, Operation, Use, When};
use crate::marvel::rules::character::{MarvelSheet, Power, Stunt};
use crate::marvel::rules::faserip::Ability;
use crate::marvel::rules::magic::{Alignment, Disposition, Energy, Spell};
use crate::marvel::uses::view::describe;
use crate::ui::Card;

/// The sections for the abilities, and for Health and Karma.
pub fn with_figures(card: Card, sheet: &MarvelSheet) -> Card {
    let abilities = Ability::ALL
        .iter()
        .map(|&ability| format!("{} {}", ability.title(), sheet.listed(ability)));
    let standing =
        format!("Resources {} · Popularity {}", sheet.resources().rank(), sheet.popularity());
    let school = match &sheet.school {
        Some(school) => Some(format!("School: {school} ({})", sheet.alignment)),
        None => (sheet.alignment != Alignment::Neutral)
            .then(|| format!("Alignment: {}", sheet.alignment)),
    };
    card.section("Abilities", abilities)
        .section("Health and Karma", [vitals(sheet), standing].into_iter().chain(school))
}

/// "▰▰▰▱▱ Health 30/56 · Karma 90".
pub fn vitals(sheet: &MarvelSheet) -> String {
    let pool = Some(sheet.pool.left())
        .filter(|&pool| pool > 0)
        .map(|pool| format!(", and {pool} in the pool"));
    format!(
        "{} Health {}/{} · Karma {}{}",
        health_bar(sheet),
        sheet.health,
        sheet.health_max,
        sheet.karma,
        pool.unwrap_or_default()
    )
}

pub fn health_bar(sheet: &MarvelSheet) -> String {
    bar(sheet.health, sheet.health_max, 5)
}

pub fn pools(sheet: &MarvelSheet) -> String {
    format!("Health {} of {}, Karma {}", sheet.health, sheet.health_max, sheet.karma)
}

fn spell_lines(spell: &Spell) -> Vec<String> {
    lines_with_gist(spell, describe::gist(&spell.uses()))
}

/// `gist` is a few words on what the spell does, or none.
pub fn lines_with_gist(spell: &Spell, gist: String) -> Vec<String> {
    let flag = |set: bool, word: &str| set.then(|| word.to_owned());
    let traits = [
        spell.being.as_ref().map(|being| format!("from {being}")),
        flag(
            spell.resist && spell.known_energy().is_some_and(|it| it != Energy::Personal),
            "can be resisted",
        ),
        flag(spell.tome, "from a tome"),
        flag(spell.automatic, "automatic"),
        spell.to_hit.map(|ability| format!("hits with {}", ability.title())),
        Some(gist).filter(|it| !it.is_empty()),
        spell.lasts.map(lasts),
    ];
    let traits = commas([spell.rank.to_string()].into_iter().chain(traits.into_iter().flatten()));
    let details =
        wrapped(&spell.sub_spells).chain(spell.note.clone()).map(|line| format!("↳ {line}"));
    [format!("{}: {traits}", spell.name)].into_iter().chain(details).collect()
}

pub fn with_spells(card: Card, spells: &[Spell]) -> Card {
    Energy::ALL.iter().copied().map(Some).chain([None]).fold(card, |card, energy| {
        let heading = energy
            .map_or("Spells whose first cast will ask for their energy".to_owned(), |it| {
                format!("{} spells", it.title())
            });
        card.section(
            heading,
            spells.iter().filter(|spell| spell.known_energy() == energy).flat_map(spell_lines),
        )
    })
}

pub fn power_lines(power: &Power) -> Vec<String> {
    let does = match (power.column(), power.uses().as_ref()) {
        (Some(column), [Use { harm: None, .. }]) => format!("{column} attack"),
        (_, [Use { when: When::Named, does, .. }])
            if let [Operation::Shift(_, columns)] = does[..] =>
        {
            format!("{} CS when a roll names it", signed(columns))
        }
        (_, uses) => describe::gist(uses),
    };
    let energy = power.against_energy.map(|rank| format!("{rank} against energy"));
    let traits = commas(
        [power.rank.map(String::from), Some(does).filter(|it| !it.is_empty()), energy]
            .into_iter()
            .flatten(),
    );
    [format!("{}: {traits}", power.name)]
        .into_iter()
        .chain(power.note.iter().map(|note| format!("↳ {note}")))
        .collect()
}

fn lines_of(powers: &[Power], kinds: &'static [Means]) -> impl Iterator<Item = String> {
    powers.iter().filter(|it| kinds.contains(&it.means())).flat_map(power_lines)
}

pub fn with_powers(card: Card, powers: &[Power]) -> Card {
    card.section("Powers", lines_of(powers, &[Means::Power]))
}

/// Everything on a sheet that is not a spell.
pub fn with_all_powers(card: Card, powers: &[Power]) -> Card {
    with_talents_and_gear(with_powers(card, powers), powers, &[])
}

pub fn with_talents_and_gear(card: Card, powers: &[Power], stunts: &[Stunt]) -> Card {
    let stunt = |it: &Stunt| {
        let state =
            if it.is_learnt() { "learnt".to_owned() } else { format!("tried {}", times(it.tries)) };
        format!("{} ({}): {state}", it.name, it.power)
    };
    card.section("Stunts", stunts.iter().map(stunt))
        .section("Talents", lines_of(powers, &[Means::Talent]))
        .section("Gear", lines_of(powers, &[Means::Gear, Means::Item]))
}

pub fn with_contacts(
    card: Card,
    beings: &[(Name, Disposition)],
    people: &[(Name, Disposition)],
) -> Card {
    let line = |(name, stance): &(Name, Disposition)| format!("{name}: {}", stance.title());
    card.section("Contacts", beings.iter().map(line)).section("People", people.iter().map(line))
}

fn conditions(sheet: &MarvelSheet) -> Vec<&'static str> {
    let all = [
        (!sheet.conscious(), "unconscious"),
        (sheet.is_dying(), "dying"),
        (sheet.is_dead(), "dead"),
        (sheet.astral, "astral"),
        (sheet.bound, "bound"),
        (sheet.gagged, "gagged"),
    ];
    all.into_iter().filter(|(holds, _)| *holds).map(|(_, word)| word).collect()
}

/// One line for the GM's view of the party.
pub fn summary(sheet: &MarvelSheet) -> String {
    let counted = |number: usize, what: &str| (number > 0).then(|| format!("{what} ×{number}"));
    let running = [
        counted(sheet.backlash().len(), "backlash"),
        counted(sheet.sustained().len(), "sustaining"),
    ];
    let states =
        running.into_iter().flatten().chain(conditions(sheet).into_iter().map(String::from));
    commas([pools(sheet), format!("Psyche {}", sheet.psyche().rank())].into_iter().chain(states))
}

pub fn drain(name: &Name, sheet: &MarvelSheet, picks: &[Pick], rules: HouseRules) -> Card {
    let (listed, psyche) = (sheet.listed(Ability::Psyche), sheet.psyche());
    let lowered = if psyche >= listed { String::new() } else { format!(", down from {listed}") };
    let verdict = match sheet.able_to_cast() {
        Err(why) => cannot_cast(name, why).cause,
        Ok(())
            if !sheet.can_act()
                || rules.needs_hands && (sheet.bound || sheet.gagged)
                || sheet.barred_from_outer_spells(rules).is_some() =>
        {
            format!("{name} can cast only personal spells.")
        }
        Ok(()) => format!("{name} can cast."),
    };
    let backlash = sheet
        .backlash()
        .into_iter()
        .map(|b| format!("One rank of Psyche, for {}", count(b.turns, "more turn")));
    let sustained = sheet
        .sustained()
        .into_iter()
        .map(|held| format!("{}{}", held.spell, on_targets(&held.targets)));
    let collapse = collapse(name, sheet, rules.edition);
    Card::private(format!("{verdict} {}.", pools(sheet)))
        .lines([format!("Psyche {psyche}{lowered}")].into_iter().chain(weakness(sheet)))
        .section("Backlash", backlash)
        .section("Sustained", sustained.chain(collapse))
        .section(
            "Today's picks",
            picks.iter().map(|pick| format!("{}: {}", pick.group, pick.spell)),
        )
        // The verdict has already said that a character is unconscious, dying or dead.
        .section(
            "Conditions",
            wrapped(&conditions(&MarvelSheet {
                health: 1,
                effects: Effects::default(),
                ..sheet.clone()
            })),
        )
}

fn weakness(sheet: &MarvelSheet) -> Option<String> {
    let (listed, now) = (sheet.listed(Ability::Endurance), sheet.current(Ability::Endurance));
    (sheet.lost_endurance > 0).then(|| format!("Endurance {now}, down from {listed}: −2 CS until it is back, at a rank for each week of rest"))
}

pub fn collapse(name: &Name, sheet: &MarvelSheet, edition: Edition) -> Option<String> {
    let turns = count(sheet.turns_until_collapse(edition)?, "turn");
    Some(format!("At {} Health a turn, {name} collapses in {turns}.", sheet.drain(edition)))
}

/// Describes how an adjustment or the clock changed a character.
pub fn changes(before: &MarvelSheet, after: &MarvelSheet) -> Vec<String> {
    let mut changes: Vec<_> = pool_changes(Pools::of(before), Pools::of(after)).collect();
    changes.extend(change(
        "Endurance",
        before.current(Ability::Endurance).rank(),
        after.current(Ability::Endurance).rank(),
    ));
    let (had, has) = (conditions(before), conditions(after));
    changes.extend(has.iter().filter(|word| !had.contains(word)).map(|word| format!("now {word}")));
    changes.extend(
        had.iter().filter(|word| !has.contains(word)).map(|word| format!("no longer {word}")),
    );
    let (was, is) = (before.backlash(), after.backlash());
    match is.last() {
        _ if was.len() == is.len() => {}
        Some(longest) => {
            changes.push(format!("backlash for {}", count(longest.turns, "more turn")))
        }
        None => changes.push("backlash is over".to_owned()),
    }
    let kept = after.sustained();
    let is_told = |visibility| Audience::Table.may_know(visibility);
    let ended =
        before.sustained().into_iter().filter(|it| is_told(it.visibility()) && !kept.contains(it));
    match ended.collect::<Vec<_>>().as_slice() {
        many if many.len() > 3 => changes.push(format!("{} sustained spells end", many.len())),
        few => changes.extend(few.iter().map(|held| format!("{} ends", held.spell))),
    }
    let is_news = |effect: &&Effect| {
        is_told(effect.visibility())
            && effect.ends.is_some()
            && after.effects.named(&effect.name).is_none()
            && !effect.does.is_a_stance()
    };
    let over: Vec<_> = before.effects.listed().filter(is_news).map(|effect| &effect.name).collect();
    changes.extend((!over.is_empty()).then(|| {
        format!("{} {}", few_of(&over, "effect"), if over.len() == 1 { "ends" } else { "end" })
    }));
    changes
}

/// A spell's duration, as shown on a sheet.
pub fn lasts(lasts: Lasts) -> String {
    match lasts {
        Lasts::ByRank => "lasts by its rank".to_owned(),
        Lasts::Open => "lasts until it is ended".to_owned(),
        Lasts::Instant | Lasts::Rounds(0) => "lasts its round".to_owned(),
        Lasts::Rounds(rounds) => format!("lasts {}", count(rounds, "round")),
        Lasts::D10 | Lasts::D10PlusTwo => format!("lasts {lasts} rounds"),
    }
}
