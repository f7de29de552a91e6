//! Amber Diceless sorcery: a spell is crafted from microspells, priced, and paid for where it is
//! cast.

mod bill;
mod body;
mod casting;
mod design;
mod enchantment;
#[cfg(test)]
mod examples;
mod holdup;
mod item;
mod local_time;
mod microspell;
mod place;
mod points;
#[cfg(test)]
mod properties;
mod sorcerer;
mod target;
mod templates;
mod workings;

pub use bill::{Bill, ControlCheck};
pub use casting::{Casting, Scene, Status, Timing};
pub use design::{Area, Axis, CannotCraft, Design, Duration, MOST_LYNCHPINS, Nature, Range};
pub use enchantment::Traces;
pub use item::Item;
pub use microspell::{Family, MOST_MICROSPELLS, Microspell};
pub use place::{FLOW_RANGE, LARGEST_POOL, MANA_RANGE, Place, PlaceKind, Reserve};
pub use points::Points;
pub use sorcerer::{PowerWords, Sorcerer};
pub use target::{Contest, Target};
pub use templates::templates;
pub use workings::{NoEffectCause, Workings};

pub use body::{Endurance, TICKS_PER_DAY, Tiredness, Wound};
pub use holdup::{Holdups, Leave};
