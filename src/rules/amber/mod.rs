//! Amber Diceless sorcery: a spell is crafted from microspells, priced, and paid for where it is cast.

mod bill;
mod casting;
mod design;
mod effect;
mod item;
mod microspell;
mod place;
mod points;
mod sorcerer;

pub use bill::{Bill, Control};
pub use casting::{Casting, Outcome, Scene};
pub use design::{Area, Axis, CannotCraft, Design, Duration, MOST_LYNCHPINS, Nature, Range};
pub use effect::{Effect, Undone};
pub use item::Item;
pub use microspell::{Family, MOST_MICROSPELLS, Microspell};
pub use place::{LARGEST_POOL, MANA_RANGE, Place, PlaceKind, Store};
pub use points::Points;
pub use sorcerer::{PowerWords, Sorcerer};

#[cfg(test)]
mod properties;
