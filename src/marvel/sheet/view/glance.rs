//! A Marvel character at a glance, at the top of a panel.

use super::sheet::vitals;
use crate::game::{Audience, Character};
use crate::play::view::effects;
use crate::ui::Card;

/// Puts a character's name, portrait, Health, Karma and effects before the rest of a card.
pub fn above(mut card: Card, character: &Character, audience: &Audience) -> Card {
    let figures = character.sheet.marvel().filter(|_| audience.plays(character)).map(vitals);
    let lines = Vec::from_iter(figures.into_iter().chain(effects::first_few(character, audience)));
    card.sections.splice(..0, Card::default().lines(lines).sections);
    card.title(&character.name).portrait(character.portrait.clone())
}
