//! A short description of each family, level and modifier.

use crate::amber::rules::{Area, Duration, Family, Nature, PlaceKind, Points, Range, Wound};
use crate::base::Keyword;

pub fn family(family: Family) -> &'static str {
    match family {
        Family::Damage => "does harm",
        Family::Protection => "wards against harm",
        Family::Telekinesis => "moves things",
        Family::Opening => "opens a way through Shadow",
        Family::Manipulation => "makes illusions, or changes things",
        Family::Utility | Family::Energy | Family::Dispel | Family::Healing => level(family, None),
    }
}

pub fn level(family: Family, level: Option<i32>) -> &'static str {
    match (family, level.unwrap_or(0)) {
        (Family::Dispel, _) => "ends another spell, if the GM agrees",
        (Family::Healing, _) => "takes a step off a wound",
        (Family::Utility, _) => "an effect with no potency",
        (Family::Energy, _) => "makes the mana that keeps a permanent spell up",
        (Family::Damage | Family::Protection, ..0) => "nothing, unless a place lifts it",
        (Family::Damage, 0) => "a blow like a fist's",
        (Family::Damage, 1) => "as an extra hard weapon",
        (Family::Damage, 2) => "double damage",
        (Family::Damage, 3..=4) => "deadly damage",
        (Family::Damage, _) => "destructive damage",
        (Family::Protection, 0) => "as thick clothes",
        (Family::Protection, 1) => "resists ordinary weapons",
        (Family::Protection, 2) => "resists firearms",
        (Family::Protection, 3..=4) => "proof against ordinary weapons",
        (Family::Protection, _) => "proof against deadly damage",
        (Family::Telekinesis, ..=-2) => "the strength of two fingers",
        (Family::Telekinesis, -1) => "the strength of one hand",
        (Family::Telekinesis, 0) => "human strength",
        (Family::Telekinesis, 1) => "Chaos strength",
        (Family::Telekinesis, 2) => "Amber strength",
        (Family::Telekinesis, 3..=4) => "low-ranked strength",
        (Family::Telekinesis, _) => "mid-ranked strength",
        (Family::Opening, ..=1) => "a way within one Shadow",
        (Family::Opening, 2) => "a way across a few Shadows",
        (Family::Opening, 3..=4) => "a way across one area of Shadow",
        (Family::Opening, _) => "a way across a whole region of Shadow",
        (Family::Manipulation, ..=0) => "light, or a plain illusion",
        (Family::Manipulation, 1) => "changed looks, or a true illusion",
        (Family::Manipulation, 2) => "a small feature, a full illusion or a mindlink",
        (Family::Manipulation, 3..=4) => "changes what a thing is made of",
        (Family::Manipulation, _) => "changes physical laws",
    }
}

/// The metres reveal Brute Psyche, so they are shown only when `brute` is given.
pub fn range(range: Range, brute: Option<Points>) -> String {
    let metres = brute.map(|brute| (brute.times(2), brute.times(10)));
    match (range, metres) {
        (Range::Touch, _) => "touch".to_owned(),
        (Range::Arcane, _) => "arcane: a known place, or along an arcane link".to_owned(),
        (_, None) => range.to_string(),
        (Range::Near, Some((short, _))) => format!("near: {short} m, in sight"),
        (Range::Far, Some((short, long))) => format!("far: {long} m in sight, or {short} m unseen"),
        (Range::Sight, Some((_, long))) => format!("sight: as far as the eye, or {long} m unseen"),
    }
}

pub fn duration(duration: Duration, supply: bool) -> &'static str {
    match duration {
        Duration::Momentary => "momentary: seconds, or while concentrating",
        Duration::Hour => "up to an hour",
        Duration::Week => "up to a week",
        Duration::Year => "up to a year",
        Duration::Permanent if supply => "permanent, while its mana is supplied",
        Duration::Permanent => "permanent: a century, with no mana supply",
    }
}

pub fn area(area: Area) -> &'static str {
    match area {
        Area::One => "one target, or 1 m",
        Area::Several => "several targets, or 10 m",
        Area::Horde => "a horde, or 200 m",
        Area::Army => "an army, or a country",
        Area::Shadow => "a whole Shadow",
    }
}

pub fn nature(nature: Nature) -> &'static str {
    match nature {
        Nature::Ordinary => "ordinary things and people",
        Nature::Magical => "magical things and sorcerers",
        Nature::Powerful => "powerful things and demons",
        Nature::Real => "real blood and dragons",
        Nature::TruePower => "bearers of a True Power",
    }
}

pub fn kind(kind: PlaceKind) -> &'static str {
    match kind {
        PlaceKind::Amber => "Amber or a Primal Plane",
        PlaceKind::Realm => "a Shadow of the Realm",
        PlaceKind::Shadow => "an ordinary Shadow",
        PlaceKind::Chaos => "a Chaos Shadow",
        PlaceKind::Heart => "the Heart of Chaos",
    }
}

/// The words that follow "is".
pub fn wound(wound: Wound) -> &'static str {
    if wound == Wound::Grave { "gravely wounded" } else { wound.word() }
}
