//! The card of an Amber cast. The table sees the result, and only the caster and GMs see the cost.

use std::cmp::Ordering;

use serde_json::Value;

use super::{controls, facts, story};
use crate::amber::casting::AmberCast;
use crate::amber::casting::dispel::Victim;
use crate::amber::crafting::view::{craft, meanings};
use crate::amber::rules::{
    Bill, Casting, Duration, Family, Leave, Microspell, NoEffectCause, Status, Target, Workings,
};
use crate::base::{Keyword, code, commas, count, few, prose, signed};
use crate::game::{Audience, Game};
use crate::play::{Episode, Layout, PlayPress, Topic, View};
use crate::ui::{Card, Control, Reply};

/// A card that follows a ruling leaves out the bill, since no ruling changes it.
pub fn card(record: &AmberCast, audience: &Audience, with_bill: bool) -> Card {
    let AmberCast { caster, casting, .. } = record;
    let is_caster_or_gm =
        *audience == Audience::Gm || caster.player.as_ref().is_some_and(|it| audience.is(it));
    let fill = record
        .fill
        .iter()
        .filter(|_| is_caster_or_gm)
        .map(|(blank, value)| format!("{blank}: {value}"));
    let card = Card::public(story::line(record, is_caster_or_gm)).lines(
        effect_lines(record, audience, is_caster_or_gm)
            .into_iter()
            .chain(place_line(casting).filter(|_| is_caster_or_gm))
            .chain(fill),
    );
    let card = match audience {
        Audience::Gm => card.section("For the GM", gm_lines(record)),
        _ => card,
    };
    let card = card.private_if(is_caster_or_gm);
    if is_caster_or_gm && with_bill { card.lines(bill(record)) } else { card }
}

fn bill(record: &AmberCast) -> Vec<String> {
    let Some(bill) = &record.casting.bill else {
        return vec!["It was paid for when it was hung, and takes no time.".to_owned()];
    };
    let exertion = [
        ("Fatigue", bill.fatigue(), record.fatigue),
        ("Strain", bill.control.strain(), record.strain),
    ];
    let exertion = exertion
        .into_iter()
        .filter(|(_, added, _)| *added > 0)
        .map(|(what, added, now)| format!("{what} {} → {now} minutes", now - added.min(now)));
    let time_and_exertion: Vec<_> = [format!("{} to cast", count(bill.minutes, "minute"))]
        .into_iter()
        .chain(exertion)
        .collect();
    [craft::control(bill.control).join(" "), energy(bill), time_and_exertion.join(" · ")].into()
}

pub fn forecast(record: &AmberCast, audience: &Audience) -> Reply {
    let (caster, spell, verdict) =
        (&record.caster.name, &record.casting.design.name, story::verdict(record.casting.status()));
    let line = format!("If {caster} casts {spell} in {} now, {verdict}.", record.place);
    Reply::from(Card { line, ..card(record, audience, true) }).facts(facts::cast(record, audience))
}

fn effect_lines(record: &AmberCast, audience: &Audience, is_caster_or_gm: bool) -> Vec<String> {
    let casting = &record.casting;
    let overruled = casting.overruled.then(|| "The GM overruled the fumble.".to_owned());
    let lines = match (casting.status(), casting.workings()) {
        (Status::Fumble, _) => {
            vec!["That is a fumble. The GM narrates it, or overrules it.".to_owned()]
        }
        (Status::Hung, _) => {
            vec!["The next cast of it releases it, at once and for nothing.".to_owned()]
        }
        (Status::Pending, _) => Vec::new(),
        (Status::NoEffect, _) if casting.is_turned_down() => Vec::new(),
        (Status::Cast | Status::NoEffect, Ok(effect)) if is_caster_or_gm => {
            workings(record, &effect, audience)
        }
        (Status::Cast | Status::NoEffect, Ok(_)) => {
            [story::seen(casting), story::opening(record, false), story::untouched(casting)]
                .into_iter()
                .flatten()
                .collect()
        }
        (Status::Cast | Status::NoEffect, Err(why)) => vec![match why {
            NoEffectCause::NoPotency if casting.carries => {
                "The more real of its two ends leaves nothing of its potency.".to_owned()
            }
            NoEffectCause::NoPotency => "Nothing is left of its potency here.".to_owned(),
            NoEffectCause::BentAway(axis) => format!("The place bends its {axis} away to nothing."),
            NoEffectCause::Nature
                if is_caster_or_gm
                    && casting
                        .targets
                        .iter()
                        .all(|it| story::tells_duration(it, audience) && casting.reaches(it)) =>
            {
                "The target's nature wears its duration down to nothing.".to_owned()
            }
            NoEffectCause::Nature => "It finds no hold on its target.".to_owned(),
        }],
    };
    overruled.into_iter().chain(lines).collect()
}

fn workings(record: &AmberCast, effect: &Workings, audience: &Audience) -> Vec<String> {
    let design = &record.casting.design;
    let piece = |(piece, level): (&Microspell, &Option<i32>)| {
        let (family, meaning) = (piece.family.title(), meanings::level(piece.family, *level));
        match (piece.level(), level) {
            (None, _) => format!("{family}: {meaning}"),
            (Some(_), None) => format!("{family} does nothing here"),
            (Some(asked), Some(level)) if asked != *level => {
                format!("{family} {asked} → {level}: {meaning}")
            }
            (Some(_), Some(level)) => format!("{family} {level}: {meaning}"),
        }
    };
    let mut lines: Vec<_> = design.microspells.iter().zip(&effect.levels).map(piece).collect();
    lines.splice(..0, design.note.clone());
    let is_unfilled = record.fill.is_empty() && !design.lynchpin_names.is_empty();
    lines.extend(is_unfilled.then(|| {
        format!("Left open, for want of {}: {}", code("fill:"), few(&design.lynchpin_names))
    }));
    lines.extend(story::opening(record, true));
    let casting = &record.casting;
    let lasts = if casting.sustained && effect.duration == Duration::Momentary {
        "while the caster concentrates"
    } else {
        meanings::duration(effect.duration, casting.is_supplied())
    };
    let reach = [
        Some(format!("Range {}", meanings::range(effect.range, Some(record.brute)))),
        casting
            .targets
            .iter()
            .all(|it| story::tells_duration(it, audience))
            .then(|| lasts.to_owned()),
        Some(meanings::area(effect.area).to_owned()),
    ];
    lines.push(Vec::from_iter(reach.into_iter().flatten()).join(" · "));
    lines.extend(nature_lines(casting, audience));
    lines.extend(story::gifts(casting));
    lines.extend(casting.lacks_supply.then(|| "Nothing supplies the spell, so it lasts a century at most. A supply is an energy microspell, a generator, or a place with mana.".to_owned()));
    if effect.surplus {
        lines.push("GM: the place lifts it past level 8, and the surplus may run wild.".to_owned());
    }
    lines
}

/// What each target's nature did to the duration. Of another's character, only a GM is told.
fn nature_lines(casting: &Casting, audience: &Audience) -> Vec<String> {
    let told = || casting.targets.iter().filter(|it| story::tells_duration(it, audience));
    if casting.targets.len() < 2 && told().count() == casting.targets.len() {
        let steps =
            casting.shortfall(casting.targets.first().map_or(casting.nature, |it| it.nature));
        let whose = if casting.carries { "traveller" } else { "target" };
        let line = format!("The {whose}'s nature took {} off the duration.", count(steps, "step"));
        return Vec::from_iter((steps > 0).then_some(line));
    }
    let line = |target: &Target| {
        let duration = meanings::duration(casting.duration_for(target)?, casting.is_supplied());
        Some(format!("On {}: {duration}", target.name))
    };
    let differ = told().any(|target| casting.shortfall(target.nature) > 0);
    told().filter(|_| differ).filter_map(line).chain(story::untouched(casting)).collect()
}

/// For the GM: the figures on both sides of each ward and each contest.
fn gm_lines(record: &AmberCast) -> Vec<String> {
    let AmberCast { casting, caster, finesse: own, .. } = record;
    let wound = |target: &Target| {
        let suggested = casting.suggested_wound(target).filter(|_| target.wounded.is_none())?;
        Some(format!("{} is {}. The suggestion is {suggested}.", target.name, target.wound?))
    };
    let ward = |target: &Target| {
        let (damage, ward) = casting.level_of(Family::Damage).zip(target.ward)?;
        Some(format!("Damage {damage} against protection {ward} on {}", target.name))
    };
    let contest = |target: &Target| {
        let (caster, name) = (&caster.name, &target.name);
        let Some(theirs) = target.finesse else {
            return format!("{caster} has Finesse {own}, and {name} has no Amber sheet.");
        };
        let lead = match own.cmp(&theirs) {
            Ordering::Greater => format!("{caster} leads"),
            Ordering::Equal => "They are even".to_owned(),
            Ordering::Less => format!("{name} leads"),
        };
        format!("Finesse: {caster} {own}, {name} {theirs}. {lead}.")
    };
    let contested = casting.targets.iter().filter(|it| {
        casting.design.contest && !it.is_the_caster && casting.duration_for(it).is_some()
    });
    let is_unaimed =
        casting.design.contest && casting.targets.is_empty() && casting.status() == Status::Cast;
    let unaimed = is_unaimed
        .then(|| format!("It names no target to overcome. {} has Finesse {own}.", caster.name));
    let wards = casting.targets.iter().filter_map(ward);
    holdup_line(record)
        .into_iter()
        .chain(wards)
        .chain(contested.map(contest))
        .chain(unaimed)
        .chain(casting.targets.iter().filter_map(wound))
        .collect()
}

/// Why the cast waits, or what its dispelling ended.
fn holdup_line(record: &AmberCast) -> Option<String> {
    let (casting, caster) = (&record.casting, &record.caster.name);
    let Some(holdup) = record.holdup() else {
        return match record.dispelled() {
            Some(victim) => (!victim.is_known)
                .then(|| format!("It ended {}, whose name the caster is not told.", victim.name)),
            None => (casting.holdups.dispelling == Some(Leave::Given))
                .then(|| "It found no spell to end. The caster is not told that.".to_owned()),
        };
    };
    Some(match holdup {
        Topic::Exhaustion => format!("{caster} was already exhausted."),
        Topic::Reach => {
            let elsewhere = Vec::from_iter(
                casting.targets.iter().filter(|it| it.is_elsewhere).map(|it| &it.name),
            );
            format!(
                "The range is not arcane, and {} {} not where {caster} is.",
                few(&elsewhere),
                if elsewhere.len() > 1 { "are" } else { "is" }
            )
        }
        Topic::Dispelling => match &record.victim {
            Some(Victim { name, cost, .. }) => format!(
                "This spell costs {}, against {name}, which cost {}.",
                casting.design.cost(),
                cost.map_or("an unknown amount".to_owned(), |cost| cost.to_string())
            ),
            None => "There is no spell here to end. The caster is not told that.".to_owned(),
        },
        _ => format!("If you approve: {}", Vec::from_iter(story::gifts(casting)).join(" ")),
    })
}

fn place_line(casting: &Casting) -> Option<String> {
    let (design, here) = (&casting.design, meanings::kind(casting.kind));
    let (difference, home) = (design.difference(casting.kind), meanings::kind(design.designed_for));
    let moved = casting.bend.map_or("potency".to_owned(), |axis| axis.to_string());
    let line =
        format!("Designed for {home} and ruled by {here}: {} to its {moved}.", signed(difference));
    (difference != 0 && !casting.hanging).then_some(line)
}

fn energy(bill: &Bill) -> String {
    let due = match bill.mana {
        0 => format!("{} energy is due", bill.due),
        mana => format!("With ambient mana at {}, {} energy is due", signed(mana), bill.due),
    };
    let shared = [("generators", bill.from_generators), ("the place's pool", bill.from_pool)];
    let providers = bill.from_providers.iter().map(|(name, drawn)| (name.as_str(), *drawn));
    let sources = shared.into_iter().chain(providers).chain([("the caster", bill.from_self)]);
    let drawn = sources
        .filter(|(_, drawn)| *drawn > 0)
        .map(|(source, drawn)| format!("{drawn} from {source}"));
    if bill.due == 0 { format!("{due}.") } else { format!("{due}: {}.", commas(drawn)) }
}

impl View for AmberCast {
    fn card(&self, episode: &Episode, audience: &Audience) -> Card {
        let is_unseen_fumble = self.casting.hanging && self.casting.status() == Status::Fumble;
        let is_unseen = is_unseen_fumble || (episode.waits() && !episode.action.is_public());
        let hint = (is_unseen && matches!(audience, Audience::Player(_)))
            .then(|| prose("The table sees none of this. The GM finds it on `/gm`."));
        card(self, audience, episode.is_new).lines(hint)
    }

    fn details(&self, episode: &Episode, audience: &Audience) -> Card {
        card(self, audience, true)
            .controls(controls::fumble(episode.origin, self).filter(|_| *audience == Audience::Gm))
    }

    fn facts(&self, audience: &Audience) -> Value {
        facts::cast(self, audience)
    }

    fn controls(&self, game: &Game<'_>, episode: &Episode) -> Vec<Control> {
        let again = (!self.is_unsettled())
            .then(|| Control::button("Again", PlayPress::Again(episode.origin)));
        let menus =
            [controls::wounds(episode, self), controls::inside(game, episode.origin, self, false)];
        again
            .into_iter()
            .chain(controls::after_a_cast(episode.origin, self))
            .chain(menus.into_iter().flatten())
            .collect()
    }

    fn layout(&self) -> Layout {
        Layout::TwoCards
    }
}
