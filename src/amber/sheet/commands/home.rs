//! What `/act` shows of a sorcerer, and the buttons that only a sorcerer has.

use crate::amber::casting::view::controls;
use crate::amber::crafting::Sketch;
use crate::amber::crafting::view::builder::button;
use crate::amber::places::PlacePress;
use crate::amber::sheet::view;
use crate::game::{Character, Game, Result};
use crate::play::view::effects;
use crate::ui::{Card, Control};

pub fn add_to(game: &mut Game<'_>, card: Card, mut character: Character) -> Result<Card> {
    let (id, borne) = (character.id, effects::first_few(&character, &game.audience()));
    let card = card.title(&character.name).portrait(character.portrait.clone());
    let sorcerer = character.sorcerer()?;
    let place = game.place_of(sorcerer)?;
    let release =
        sorcerer.hung.first().map(|oldest| controls::release(id, &oldest.name).in_place());
    let can_go = game.known_places(&game.audience())?.iter().any(|it| it.name != place.name);
    let go = can_go.then(|| Control::button("Go", PlacePress::Journey(id)).in_place());
    let lines =
        [format!("In {}, with {}", place.name, view::exertion(sorcerer))].into_iter().chain(borne);
    Ok(card
        .lines(lines)
        .controls([button("Craft", Sketch::blank(id, None)).in_place()])
        .controls(release)
        .controls(go))
}
