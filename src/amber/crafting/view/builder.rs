//! The builder's card: the spell's bill, its danger, and a button that opens each field.

use super::craft;
use crate::amber::crafting::{Aspect, CraftPress, Sketch};
use crate::amber::rules::{CannotCraft, ControlCheck, Design, PlaceKind, Sorcerer};
use crate::base::{Name, count};
use crate::ui::{Card, Control};

const BUTTONS: [(&str, Aspect); 11] = [
    ("Start from", Aspect::Start),
    ("Add", Aspect::Add),
    ("Drop", Aspect::Drop),
    ("Range", Aspect::Range),
    ("Duration", Aspect::Duration),
    ("Area", Aspect::Area),
    ("Nature", Aspect::Nature),
    ("Designed for", Aspect::DesignedFor),
    ("Traits", Aspect::Traits),
    ("Mana", Aspect::Mana),
    ("Rack", Aspect::Rack),
];

/// `here` is the kind of place that the sorcerer is in.
pub fn card(sketch: &Sketch, caster: &Name, sorcerer: &Sorcerer, here: PlaceKind) -> Card {
    let design = &sketch.design;
    let card = match design.check(sorcerer) {
        Err(CannotCraft::NoMicrospells) => {
            let room = count(sorcerer.most_microspells(), "microspell");
            Card::private(format!(
                "Build a spell for {caster}. Press Start from for a ready recipe, or Add for the first of up to {room}."
            ))
        }
        checked => {
            let verdict = match checked {
                Ok(()) => format!("It is {}.", danger(design, sorcerer)),
                Err(why) => format!(
                    "It cannot be saved yet. {}",
                    craft::refusal(caster, sorcerer, why).cause
                ),
            };
            let minutes = count(design.minutes(sorcerer), "minute");
            Card::private(format!(
                "{} costs {}, and takes {minutes}. {verdict}",
                design.name,
                design.cost()
            ))
        }
    };
    let limits = format!(
        "{caster} is safe up to cost {}, and fumbles above {}.",
        sorcerer.safe_limit(),
        sorcerer.fumble_limit()
    );
    let place_lines = (!design.microspells.is_empty()).then(|| place_lines(design, sorcerer, here));
    let is_blank = *design == Design::plain(design.name.clone(), Vec::new());
    let bill = if is_blank { Vec::new() } else { craft::bill(design, Some(sorcerer.brute)) };
    let card = card.lines(craft::traits(design)).section("Bill", bill);
    let buttons = BUTTONS.into_iter().filter(|(_, aspect)| match aspect {
        Aspect::Drop => !design.microspells.is_empty(),
        Aspect::Mana => design.can_change_mana() || design.mana.is_some(),
        Aspect::Rack => design.can_make_a_rack() || design.rack > 0,
        _ => true,
    });
    card.lines([limits].into_iter().chain(place_lines.into_iter().flatten()))
        .controls(buttons.map(|(label, aspect)| {
            Control::button(label, CraftPress::Build(Box::new(sketch.clone()), Some(aspect)))
        }))
        .next_step("Save", CraftPress::SaveSketch(Box::new(sketch.clone())))
}

fn danger(design: &Design, sorcerer: &Sorcerer) -> String {
    match ControlCheck::of(design, sorcerer) {
        control if control.fumbles() => "a fumble".to_owned(),
        control if control.excess() > 0 => format!("{} minutes of strain", control.strain()),
        _ => "safe".to_owned(),
    }
}

/// What the spell does here and in Amber, and what it would cost if designed for each.
fn place_lines(design: &Design, sorcerer: &Sorcerer, here: PlaceKind) -> Vec<String> {
    let line = |(label, kind): (&str, PlaceKind)| {
        let redesigned = Design { designed_for: kind, ..design.clone() };
        let remedy = (redesigned.cost() > design.cost()).then(|| {
            format!(
                " Designed for it, it would cost {}, which is {}.",
                redesigned.cost(),
                danger(&redesigned, sorcerer)
            )
        });
        format!("{label}: {}.{}", craft::in_a_place(design, kind), remedy.unwrap_or_default())
    };
    let amber = ("In Amber", PlaceKind::Amber);
    [("Here", here)]
        .into_iter()
        .chain((here != PlaceKind::Amber).then_some(amber))
        .map(line)
        .collect()
}

pub fn prompt(aspect: Aspect) -> String {
    match aspect {
        Aspect::Level(family) => format!("The level of {family}"),
        _ => BUTTONS.iter().filter(|(_, own)| *own == aspect).map(|(label, _)| *label).collect(),
    }
}

pub fn button(label: &str, sketch: Sketch) -> Control {
    Control::button(label, CraftPress::Build(Box::new(sketch), None))
}
