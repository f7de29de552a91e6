//! Holding what a file says of sorcerers, their spells and their places to what could have been
//! typed.

use super::checks::{
    Checked, at_most, each, figure, named_apart, one_or_more, require, text, within,
};
use crate::amber::rules::{
    Design, FLOW_RANGE, Item, LARGEST_POOL, MOST_MICROSPELLS, Place, Points, Sorcerer,
};
use crate::base::{CARRIED, Name, limits, series};
use crate::game::rules::effect::{Effect, TICKS_PER_TURN};

pub(super) fn place(at: &str, place: &Place) -> Checked {
    figure(at, "mana", place.mana)?;
    require(
        place.flow.is_none_or(|flow| FLOW_RANGE.contains(&flow)),
        &format!("{at}.flow"),
        "takes a number from 0.01 to 100",
    )?;
    place.day_hours.iter().try_for_each(|&hours| figure(at, "day_hours", hours))?;
    let Some(pool) = place.pool else { return Ok(()) };
    require(place.mana >= 0, &format!("{at}.pool"), "takes only null where mana is below 0")?;
    within(&format!("{at}.pool.size"), pool.size, 0..=LARGEST_POOL.into())?;
    within(&format!("{at}.pool.holds"), pool.holds, 0..=pool.size.into())
}

pub(super) fn design(at: &str, design: &Design) -> Checked {
    let count = design.microspells.len();
    one_or_more(&format!("{at}.microspells"), count, "microspells", MOST_MICROSPELLS)?;
    figure(at, "lynchpins", design.lynchpins)?;
    gifts(at, design.mana, design.rack)?;
    require(
        design.check_extras().is_ok(),
        at,
        "takes alarm, mana and rack only beside the microspells that they need",
    )?;
    let names = design.lynchpin_names.len();
    require(
        [0, design.lynchpins as usize].contains(&names),
        &format!("{at}.lynchpin_names"),
        "takes no name, or one for each lynchpin",
    )?;
    named_apart(&format!("{at}.lynchpin_names"), &design.lynchpin_names, Name::key)?;
    design.note.iter().try_for_each(|note| text(&format!("{at}.note"), note, limits::TEXT_CHARS))
}

pub(super) fn sorcerer(at: &str, sorcerer: &Sorcerer) -> Checked {
    let Sorcerer { brute, finesse, expertise, items, hung, .. } = sorcerer;
    for (field, points) in [("brute", brute), ("finesse", finesse), ("expertise", expertise)] {
        let fault = format!("takes 0 points or more, and has {points}");
        require(*points >= Points::default(), &format!("{at}.{field}"), &fault)?;
    }
    figure(at, "fatigue", sorcerer.fatigue)?;
    figure(at, "strain", sorcerer.strain)?;
    let (items_at, hung_at) = (format!("{at}.items"), format!("{at}.hung"));
    at_most(&items_at, items.len(), "items", CARRIED)?;
    at_most(&hung_at, hung.len(), "spells", CARRIED)?;
    named_apart(&items_at, items, |item| item.name.key())?;
    each(&items_at, items, item)?;
    each(&hung_at, hung, design)
}

fn item(at: &str, item: &Item) -> Checked {
    within(&format!("{at}.rack"), item.rack, 0..=Item::LARGEST_RACK.into())?;
    if let Some(store) = item.store {
        within(&format!("{at}.store.holds"), store.holds, 0..=store.size.into())?;
    }
    let bought = |generator, provider| Item::bought(item.name.clone(), generator, provider, 0);
    let yields = Item::GENERATOR_POINTS.iter().filter_map(|&points| bought(Some(points), None));
    let stores =
        Item::PROVIDER_POINTS.iter().filter_map(|&points| bought(None, Some(points))?.store);
    let fault = format!(
        "takes an item that generates {}, or has a store of size {}, or both; it has {} and {}",
        series(yields.map(|item| item.generates), "or"),
        series(stores.map(|store| store.size), "or"),
        item.generates,
        item.store.map_or(0, |store| store.size),
    );
    require(item.is_sound(), at, &fault)
}

fn gifts(at: &str, mana: Option<i32>, rack: u32) -> Checked {
    mana.iter().try_for_each(|&mana| figure(at, "mana", mana))?;
    within(&format!("{at}.rack"), rack, 0..=Item::LARGEST_RACK.into())
}

/// The parts of an effect that only Amber gives it.
pub(super) fn enchantment(at: &str, effect: &Effect) -> Checked {
    within(&format!("{at}.pace.flow"), effect.pace.flow, 1..=(100 * TICKS_PER_TURN).into())?;
    within(&format!("{at}.pace.spare"), effect.pace.spare, 0..=(effect.pace.flow - 1).into())?;
    effect.does.enchantment().map_or(Ok(()), |own| gifts(at, own.mana, own.rack))
}
