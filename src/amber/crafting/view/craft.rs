//! A crafted spell's itemised bill, and why one cannot be crafted.

use super::meanings;
use crate::amber::crafting::Source;
use crate::amber::rules::{
    Axis, CannotCraft, ControlCheck, Design, Microspell, PlaceKind, Points, Sorcerer,
};
use crate::base::{Keyword, Name, clip, commas, count, few, limits, prose, signed};
use crate::game::Refusal;
use crate::ui::Card;

/// `verb` is what the caster does with the spell, such as "crafts".
pub fn card(caster: &Name, verb: &str, design: &Design, sorcerer: &Sorcerer) -> Card {
    let (cost, minutes) = (design.cost(), count(design.minutes(sorcerer), "minute"));
    let lynchpins = match design.lynchpins {
        0 => String::new(),
        pins => format!(" × (1 + {pins}/6 for lynchpins)"),
    };
    let time = format!(
        "{} × {} minutes{lynchpins} = {minutes}",
        count(design.steps(), "step"),
        sorcerer.pace()
    );
    Card::private(format!(
        "{caster} {verb} {}: it costs {cost}, and takes {minutes} to cast.",
        design.name
    ))
    .title(&design.name)
    .lines(traits(design))
    .section("Bill", bill(design, Some(sorcerer.brute)))
    .section("Control", control(ControlCheck::of(design, sorcerer)))
    .section("Casting time", [time])
}

/// The card of `/spell show`. Without a sorcerer it has no casting time or control check.
pub fn recipe(design: &Design, source: Source, sorcerer: Option<&Sorcerer>) -> Card {
    let time = sorcerer.map(|it| format!(", and takes {}", count(design.minutes(it), "minute")));
    let places = PlaceKind::ALL
        .iter()
        .map(|&kind| format!("In {}: {}", meanings::kind(kind), in_a_place(design, kind)));
    Card::private(format!(
        "{} is {source}. It costs {}{}.",
        design.name,
        design.cost(),
        time.unwrap_or_default()
    ))
    .lines(traits(design))
    .section("Bill", bill(design, sorcerer.map(|it| it.brute)))
    .section("Control", sorcerer.into_iter().flat_map(|it| control(ControlCheck::of(design, it))))
    .section("What it does", places)
}

/// With `brute`, the range is given in metres.
pub fn bill(design: &Design, brute: Option<Points>) -> Vec<String> {
    let [range, duration, area, nature] = design.modifier_costs().map(signed);
    let modifiers = [
        Some(format!("{range} for range {}", meanings::range(design.range, brute))),
        Some(format!(
            "{duration} for duration {}",
            meanings::duration(design.duration, design.is_supplied())
        )),
        Some(format!("{area} for area: {}", meanings::area(design.area))),
        design
            .nature
            .map(|against| format!("{nature} to intrude on {}", meanings::nature(against))),
        Some(format!("= {} in all", design.cost())),
    ];
    let pieces = design.microspells.iter().map(|&piece| microspell(design, piece));
    pieces.chain(modifiers.into_iter().flatten()).collect()
}

fn microspell(design: &Design, piece: Microspell) -> String {
    let paid = design.paid_level(piece).filter(|&paid| Some(paid) != piece.level());
    let paid = paid.map(|paid| format!(", paid as {paid}")).unwrap_or_default();
    let sum =
        design.paid_level(piece).map(|level| format!(" (2 {})", signed(level))).unwrap_or_default();
    let meaning = meanings::level(piece.family, piece.level());
    format!("{}{sum} for {piece}{paid}: {meaning}", signed(design.microspell_cost(piece)))
}

pub fn traits(design: &Design) -> impl Iterator<Item = String> {
    let place = if design.shadow_sorcery {
        "Shadow Sorcery: no kind of place changes it.".to_owned()
    } else {
        format!("Designed for {}.", meanings::kind(design.designed_for))
    };
    let careful = design
        .careful
        .map(|axis| format!("Careful: a place moves its {axis}, and not its potency."));
    let contest =
        design.contest.then(|| "It must overcome the target's Psyche Finesse.".to_owned());
    let blanks = (!design.lynchpin_names.is_empty())
        .then(|| format!("Lynchpins: {}", few(&design.lynchpin_names)));
    let alarm =
        design.alarm.then(|| "Alarm: its maker learns when damage meets the ward.".to_owned());
    let mana = design
        .mana
        .map(|mana| format!("It gives the place a mana of {}, if the GM approves.", signed(mana)));
    let rack = (design.rack > 0)
        .then(|| format!("It gives its caster a rack of {}.", count(design.rack, "slot")));
    [design.note.clone(), Some(place), careful, contest, blanks, alarm, mana, rack]
        .into_iter()
        .flatten()
}

pub fn control(control: ControlCheck) -> Vec<String> {
    let (cost, limit) = (control.cost, control.safe_limit());
    let safety = match control.excess() {
        0 => format!("Cost {cost} is within the safe limit of {limit}."),
        over => format!(
            "Cost {cost} is {over} beyond the safe limit of {limit}: {} minutes of strain.",
            control.strain()
        ),
    };
    let fumble =
        control.fumbles().then(|| format!("Any cost above {} is a fumble.", control.fumble_limit));
    [safety].into_iter().chain(fumble).collect()
}

pub fn refusal(caster: &Name, sorcerer: &Sorcerer, why: CannotCraft) -> Refusal {
    match why {
        CannotCraft::NoMicrospells => {
            Refusal::new("A spell needs a microspell.", "Press Add, or Start from.")
        }
        CannotCraft::TooManyMicrospells { asked } => Refusal::new(
            format!(
                "{caster} can join {}, and this has {asked}. For that, finesse + expertise must be over {}, which is {} more.",
                count(sorcerer.most_microspells(), "microspell"),
                3 * (asked - 1),
                sorcerer.lacks_for(asked),
            ),
            prose("Leave some out, or raise those with `/character edit amber`."),
        ),
        CannotCraft::NeedsPowerType(piece) => Refusal::new(
            format!("{caster} lacks the (Power Type) Magic that {piece} needs."),
            prose("Ask for level 4, or type `/character edit amber power-type:true`."),
        ),
        CannotCraft::NeedsShadowSorcery => Refusal::new(
            format!("{caster} lacks Shadow Sorcery, which only the GM can give."),
            prose("Leave out `shadow-sorcery`, or ask the GM."),
        ),
        CannotCraft::NeedsTrueSorcery(family) => Refusal::new(
            format!("Shadow Sorcery has no {family}, which belongs to true Sorcery."),
            prose("Leave out `shadow-sorcery`, or that microspell."),
        ),
        CannotCraft::AlarmWithoutWard => Refusal::new(
            "An alarm needs a protection microspell.",
            prose("Add one, or set `alarm:false`."),
        ),
        CannotCraft::ManaWithoutItsParts => Refusal::new(
            "Changing a place's mana needs manipulation 8 and energy.",
            prose("Add both microspells, or leave out `mana`."),
        ),
        CannotCraft::RackWithoutItsParts => Refusal::new(
            "A rack needs manipulation 4 or more.",
            prose("Add that microspell, or set `rack:0`."),
        ),
        CannotCraft::NeedsCarefulMagic => Refusal::new(
            format!("{caster} lacks Careful Magic."),
            prose("Leave out `careful`, or type `/character edit amber careful:true`."),
        ),
    }
}

/// What a spell would do in a kind of place, whatever its target.
pub fn in_a_place(design: &Design, kind: PlaceKind) -> String {
    let Ok(effect) = design.workings(kind, design.careful) else { return "no effect".to_owned() };
    let level = |(piece, level): (&Microspell, &Option<i32>)| match level {
        _ if piece.level().is_none() => piece.to_string(),
        Some(level) => format!("{} {level}", piece.family),
        None => format!("no {}", piece.family),
    };
    let bent = design.careful.map(|axis| match axis {
        Axis::Range => format!("range {}", effect.range),
        Axis::Duration => format!("duration {}", effect.duration),
        Axis::Area => format!("area {}", effect.area),
    });
    let levels = design.microspells.iter().zip(&effect.levels).map(level);
    clip(&commas(levels.chain(bent)), limits::TEXT_CHARS)
}
