//! The public wording of an Amber cast. It reveals no attribute, recipe or hidden place.

use crate::amber::casting::AmberCast;
use crate::amber::crafting::view::meanings;
use crate::amber::rules::{Casting, Contest, Family, Leave, Status, Target};
use crate::base::text::words::{count, signed};
use crate::base::{Keyword, few, on_targets};
use crate::game::Audience;

/// The card's first line. Only the caster and GMs are told the name of a hidden place.
pub fn line(record: &AmberCast, is_caster_or_gm: bool) -> String {
    let AmberCast { caster, casting, place, .. } = record;
    let verb = if casting.bill.is_none() && is_caster_or_gm { "releases" } else { "casts" };
    let targets = on_targets(casting.targets.iter().map(|target| &target.name));
    let place = if record.place_is_hidden && !is_caster_or_gm {
        String::new()
    } else {
        format!(" in {place}")
    };
    let news: String = [
        wards(casting),
        contests(casting),
        aftermath(record, is_caster_or_gm),
        Vec::from_iter(journey(record, is_caster_or_gm)),
    ]
    .concat()
    .iter()
    .map(|it| format!(" {it}"))
    .collect();
    format!(
        "{} {verb} {}{targets}{place}, and {}.{news}",
        caster.name,
        casting.design.name,
        verdict(casting.status())
    )
}

pub fn verdict(outcome: Status) -> &'static str {
    match outcome {
        Status::Cast => "the spell works",
        Status::Fumble => "the spell slips out of control",
        Status::NoEffect => "the spell has no effect",
        Status::Pending => "the GM must say what comes of it",
        Status::Hung => "the spell hangs, ready for release",
    }
}

/// The names of the matching targets, as "A, B and C". `None` if none matches.
fn target_names(casting: &Casting, matches: impl Fn(&Target) -> bool) -> Option<String> {
    let names: Vec<_> =
        casting.targets.iter().filter(|it| matches(it)).map(|it| &it.name).collect();
    (!names.is_empty()).then(|| few(&names))
}

/// Damage that beats a ward reads the same as damage that met none, because the ward may be secret.
fn wards(casting: &Casting) -> Vec<String> {
    let whom = |warded| {
        target_names(casting, |it| {
            casting.timing.is_some()
                && casting.duration_for(it).is_some()
                && casting.is_warded(it) == Some(warded)
        })
    };
    let stopped = whom(true).map(|whom| format!("A ward stops its damage on {whom}."));
    stopped
        .into_iter()
        .chain(whom(false).map(|whom| format!("Its damage gets through to {whom}.")))
        .collect()
}

fn contests(casting: &Casting) -> Vec<String> {
    let whom = |contest| target_names(casting, |it| casting.contest(it) == Some(contest));
    let next = casting.targets.iter().find(|it| casting.contest(it) == Some(Contest::Pending));
    let sentences = [
        whom(Contest::Overcomes).map(|whom| format!("It overcomes {whom}.")),
        target_names(casting, |it| it.is_stopped && casting.contest(it).is_some())
            .map(|whom| format!("It stops {whom} from acting.")),
        whom(Contest::Holds).map(|whom| format!("It fails to overcome {whom}.")),
        next.map(|next| format!("GM: does it overcome {}?", next.name)),
    ];
    sentences.into_iter().flatten().collect()
}

fn journey(record: &AmberCast, is_caster_or_gm: bool) -> Option<String> {
    let (to, who) =
        (record.to.as_ref().filter(|_| !record.travelled.is_empty())?, few(&record.travelled));
    let is_alone = record.travelled.len() == 1;
    Some(match record.to_is_hidden && !is_caster_or_gm {
        true => format!("{who} {} left.", if is_alone { "has" } else { "have" }),
        false => format!("{who} {} in {to}.", if is_alone { "arrives" } else { "arrive" }),
    })
}

/// Where an opening leads. `None` once the travellers have gone through.
pub fn opening(record: &AmberCast, is_caster_or_gm: bool) -> Option<String> {
    let to = record.to.as_ref().filter(|_| record.travelled.is_empty())?;
    let reach = meanings::level(Family::Opening, Some(record.casting.level_of(Family::Opening)?));
    match (record.casting.opens_in_full(), record.to_is_hidden && !is_caster_or_gm) {
        (true, true) => None,
        (true, false) => Some(format!("It leads to {to}.")),
        (false, true) => Some(format!("It is reduced to {reach}. The GM says how far that gets.")),
        (false, false) => {
            Some(format!("It is reduced to {reach}. The GM says whether that gets to {to}."))
        }
    }
}

/// What an onlooker sees. Nothing shows how strong a ward is.
pub fn seen(casting: &Casting) -> Option<String> {
    let visible = |&family: &Family| match (family, casting.level_of(family)?) {
        (Family::Protection, _) => Some("a ward".to_owned()),
        (Family::Telekinesis, level) => {
            Some(format!("moves things with {}", meanings::level(family, Some(level))))
        }
        (Family::Opening, _) if casting.carries => None,
        (Family::Opening, _) if casting.is_a_gate => Some("a gate".to_owned()),
        (family, level) => Some(meanings::level(family, Some(level)).to_owned()),
    };
    let seen: Vec<_> = Family::ALL.iter().filter_map(visible).collect();
    let is_pending = |target| casting.contest(target) == Some(Contest::Pending);
    let affects_something = casting.targets.is_empty()
        || casting.affected().next().is_some()
        || casting.targets.iter().any(is_pending);
    (affects_something && !seen.is_empty()).then(|| format!("Its effect: {}.", seen.join("; ")))
}

pub fn untouched(casting: &Casting) -> Option<String> {
    target_names(casting, |it| casting.duration_for(it).is_none())
        .map(|whom| format!("It finds no hold on {whom}."))
}

/// A collapse, a dispelling, a healing and each wound.
fn aftermath(record: &AmberCast, is_caster_or_gm: bool) -> Vec<String> {
    let (casting, caster) = (&record.casting, &record.caster.name);
    let collapse = (casting.holdups.exhaustion == Some(Leave::Refused))
        .then(|| format!("{caster} collapses."));
    // Ending a secret spell reads the same as finding nothing to end.
    let dispelling = match record
        .dispelled()
        .filter(|it| if is_caster_or_gm { it.is_known } else { it.is_public })
    {
        Some(victim) => Some(format!("It ends {}.", victim.name)),
        None => match casting.holdups.dispelling {
            Some(Leave::Given) => Some("It ends whatever spell it found there.".to_owned()),
            Some(Leave::Refused) => Some("It ends no spell.".to_owned()),
            Some(Leave::Awaited) | None => None,
        },
    };
    let healing = (!record.healed.is_empty()).then(|| "It takes a step off any wound.".to_owned());
    let wounds = casting
        .targets
        .iter()
        .filter_map(|it| Some(format!("{} is {}.", it.name, meanings::wound(it.wounded?))));
    [collapse, dispelling, healing].into_iter().flatten().chain(wounds).collect()
}

/// The mana and the rack that the spell gives.
pub fn gifts(casting: &Casting) -> impl Iterator<Item = String> {
    let (design, slots) = (&casting.design, casting.slots_given());
    let is_too_weak = design.mana != casting.mana_given() || design.rack != slots;
    [
        casting
            .mana_given()
            .map(|mana| format!("The place has a mana of {} while the spell lasts.", signed(mana))),
        (slots > 0).then(|| {
            format!("The caster has a rack of {} while the spell lasts.", count(slots, "slot"))
        }),
        is_too_weak
            .then(|| "Here the manipulation is too weak to give its mana or its rack.".to_owned()),
    ]
    .into_iter()
    .flatten()
}

/// How long a spell lasts on another's character would give their nature away.
pub fn tells_duration(target: &Target, audience: &Audience) -> bool {
    !target.is_anothers || *audience == Audience::Gm
}
