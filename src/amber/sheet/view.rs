//! Sorcerers, items and places in words, for sheets and `/drain`.

use crate::amber::casting::wards::Alarm;
use crate::amber::crafting::view::meanings;
use crate::amber::places::Recovery;
use crate::amber::rules::{
    Design, Item, Place, PowerWords, Sorcerer, TICKS_PER_DAY, Tiredness, Wound,
};
use crate::base::text::words::series;
use crate::base::{Keyword, Name, change, commas, count, listed, roughly, signed};
use crate::game::rules::effect::TICKS_PER_TURN;
use crate::game::{Audience, Event, KnownEffect, Settings};
use crate::play::view::effects;
use crate::ui::Card;

pub fn figures(sorcerer: &Sorcerer) -> Vec<String> {
    let Sorcerer { brute, finesse, expertise, karma, power_words, nature, .. } = sorcerer;
    let arts = [
        (*power_words != PowerWords::None).then(|| format!("Power Words: {power_words}")),
        sorcerer.careful.then(|| "Careful Magic".to_owned()),
        sorcerer.power_type.then(|| "(Power Type) Magic".to_owned()),
        sorcerer.has_shadow_sorcery().then(|| "Shadow Sorcery".to_owned()),
    ];
    let lines = [
        format!("Brute Psyche {brute}, Psyche Finesse {finesse}"),
        format!("Magical Expertise {expertise}, Karma {karma}"),
        format!("Nature: {nature}"),
        format!(
            "Endurance: {}, for {} of exertion",
            sorcerer.endurance(),
            count(sorcerer.endurance().hours(), "hour")
        ),
        format!(
            "Safe up to cost {}, and a fumble above {}",
            sorcerer.safe_limit(),
            sorcerer.fumble_limit()
        ),
        format!(
            "Up to {} in a spell, at {} minutes each",
            count(sorcerer.most_microspells(), "microspell"),
            sorcerer.pace()
        ),
    ];
    lines.into_iter().chain(arts.into_iter().flatten()).collect()
}

pub fn with_spells(card: Card, designs: &[Design], sorcerer: &Sorcerer) -> Card {
    let lines = |design: &Design| {
        let Design { name, range, duration, area, designed_for, .. } = design;
        let nature = design.nature.map(|nature| format!(", nature {nature}")).unwrap_or_default();
        [
            format!(
                "{name}: cost {}, {}",
                design.cost(),
                count(design.minutes(sorcerer), "minute")
            ),
            format!(
                "↳ {}; {range}, {duration}, {area}{nature}; for {designed_for}",
                commas(&design.microspells)
            ),
        ]
    };
    card.section("Spells", designs.iter().flat_map(lines))
}

pub fn item(item: &Item) -> String {
    let generates = (item.generates > 0).then(|| format!("gives {} to every cast", item.generates));
    let holds = item.store.map(|store| format!("holds {} of {}", store.holds, store.size));
    let rack = (item.rack > 0).then(|| format!("a rack for {}", count(item.rack, "spell")));
    format!("{}: {}", item.name, commas([generates, holds, rack].into_iter().flatten()))
}

pub fn place(place: &Place) -> String {
    let pool = place
        .pool
        .map(|pool| format!(", pool {} of {}", pool.holds, pool.size))
        .unwrap_or_default();
    let potency = signed(place.kind.figure());
    let hidden = if Audience::Table.may_know(place.visibility()) { "" } else { ", hidden" };
    let flow = place
        .flow
        .map(|flow| format!(", where time runs at {flow} times the clock"))
        .unwrap_or_default();
    let day = place
        .day_hours
        .map(|hours| format!(", with a day of {}", count(hours, "hour")))
        .unwrap_or_default();
    format!(
        "{} ({potency} potency), mana {}{pool}{hidden}{flow}{day}",
        meanings::kind(place.kind),
        place.ambient()
    )
}

pub fn exertion(sorcerer: &Sorcerer) -> String {
    format!("{} of fatigue and {} of strain", count(sorcerer.fatigue, "minute"), sorcerer.strain)
}

/// A wound, tiredness and a collapse, each if there is any.
pub fn ailments(sorcerer: &Sorcerer) -> Vec<&'static str> {
    let all = [
        (sorcerer.wound > Wound::Unhurt, meanings::wound(sorcerer.wound)),
        (sorcerer.tiredness() > Tiredness::Fresh, sorcerer.tiredness().word()),
        (sorcerer.collapsed, "collapsed"),
    ];
    all.into_iter().filter(|(holds, _)| *holds).map(|(_, word)| word).collect()
}

/// "in Avalon, wounded, 15 minutes of fatigue and 0 of strain".
pub fn summary(sorcerer: &Sorcerer) -> String {
    let place = sorcerer.place.as_ref().map(|place| format!("in {place}"));
    commas(
        place
            .into_iter()
            .chain(ailments(sorcerer).into_iter().map(String::from))
            .chain([exertion(sorcerer)]),
    )
}

pub fn alarm(Alarm { ward, on, held, .. }: &Alarm) -> String {
    if *held {
        format!("{ward} stopped a spell that was aimed at {on}.")
    } else {
        format!("A spell got past {ward} to {on}.")
    }
}

/// `active` holds the effects that the sorcerer made, or is under.
pub fn drain(
    name: &Name,
    sorcerer: &Sorcerer,
    here: &Place,
    active: &[KnownEffect],
    settings: &Settings,
) -> Card {
    let hung = |design: &Design| {
        let (age, keeps) = (sorcerer.age_of(design), u64::from(settings.hung_days) * TICKS_PER_DAY);
        let since = age.map(|age| {
            if age == 0 {
                "just hung".to_owned()
            } else {
                format!("hung {} ago", roughly(age.div_ceil(TICKS_PER_TURN)))
            }
        });
        let left = (keeps > 0).then(|| {
            format!(
                "stale in {}",
                roughly(keeps.saturating_sub(age.unwrap_or(0)).div_ceil(TICKS_PER_TURN))
            )
        });
        commas([Some(design.name.to_string()), since, left].into_iter().flatten())
    };
    let room = settings
        .needs_rack
        .then(|| format!("Room for {}", count(sorcerer.room_to_hang(), "hung spell")));
    let line = |it: &KnownEffect| {
        let maker = it.maker.clone().filter(|maker| maker != name);
        // A spell that runs on another place's time is given in the time of this one.
        let (now, flow) = (sorcerer.effects.now.turn, here.ticks_per_turn());
        let elsewhere = it.effect.ends.filter(|_| it.effect.pace.flow != flow);
        let turns_left = elsewhere
            .map(|ends| ends.saturating_sub(now).saturating_mul(flow).div_ceil(TICKS_PER_TURN))
            .or(it.turns_left);
        format!(
            "On {}: {}",
            it.on,
            effects::in_full(&KnownEffect { maker, turns_left, ..it.clone() })
        )
    };
    let ailments = Some(ailments(sorcerer))
        .filter(|all| !all.is_empty())
        .map(|all| format!(" {name} is {}.", series(all, "and")));
    Card::private(format!(
        "{name} is in {}, with {}.{}",
        here.name,
        exertion(sorcerer),
        ailments.unwrap_or_default()
    ))
    .lines([format!("Safe up to cost {}", sorcerer.safe_limit())].into_iter().chain(room))
    .section("Active", active.iter().map(line))
    .section("Place", [format!("It is {}.", place(here))])
    .section("Items", sorcerer.items.iter().map(item))
    .section("Hung spells, oldest first", sorcerer.hung.iter().map(hung))
}

/// A line for each figure that changed.
pub fn changes(before: &Sorcerer, after: &Sorcerer) -> Vec<String> {
    let stored = |sorcerer: &Sorcerer| {
        sorcerer.items.iter().filter_map(|item| item.store).map(|s| s.holds).sum::<u32>()
    };
    let changes = [
        change("Karma", before.karma, after.karma),
        change("Fatigue", before.fatigue, after.fatigue),
        change("Strain", before.strain, after.strain),
        change("Energy in providers", stored(before), stored(after)),
        change("Wound", before.wound, after.wound),
        change("Tiredness", before.tiredness(), after.tiredness()),
        change("Hung spells", before.hung.len(), after.hung.len()),
    ];
    changes.into_iter().flatten().collect()
}

impl Event for Recovery {
    fn line(&self) -> Option<String> {
        match self {
            Self::Sorcerer { name, before, after } => listed(name, changes(before, after)),
            Self::Ended(ended) => Some(effects::ended(ended)),
            Self::Pool { before, after } => {
                let held = |place: &Place| place.pool.map_or(0, |pool| pool.holds);
                change(&format!("{}: pool", after.name), held(before), held(after))
            }
        }
    }
}

/// What an import changed on a sheet, and in its spells.
pub fn imported(old: &Sorcerer, new: &Sorcerer, knew: &[Design], knows: &[Design]) -> Vec<String> {
    let (was, mut lines) = (figures(old), figures(new));
    lines.retain(|line| !was.contains(line));
    lines.extend((old.items != new.items).then(|| "The items are the file's".to_owned()));
    let crafted = knows.iter().filter(|design| !knew.contains(design));
    lines.extend(crafted.map(|design| format!("Crafted anew: {}", design.name)));
    lines
}
