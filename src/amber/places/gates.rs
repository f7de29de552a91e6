//! Gates: openings that lie on a place, for anyone there to go through.

use super::commands::arrival;
use super::{PlacePress, PlaceRefusal};
use crate::amber::casting::view::SorceryRefusal;
use crate::amber::rules::Place;
use crate::game::rules::CharacterId;
use crate::game::rules::effect::Effect;
use crate::game::{Character, GAME, Game, Listed, Result};
use crate::ui::{Control, Reply};

const MOST_BUTTONS: usize = 5;

impl Game<'_> {
    /// The gates where a character is, each after its holder, newest first. A secret gate shows only to its maker.
    pub fn gates_before(&self, character: &Character) -> Result<Vec<(CharacterId, Effect)>> {
        let (here, audience) = (self.whereabouts(character)?, self.audience());
        let mut gates = self.peek_everyones::<Effect>()?;
        gates.retain(|(holder, it)| {
            it.does.enchantment().is_some_and(|own| own.gate.is_some() && own.lies_on(&here))
                && (audience.may_know(it.visibility()) || *holder == character.id)
        });
        gates.sort_by_key(|(_, it)| std::cmp::Reverse(it.made));
        Ok(gates)
    }
}

/// **Go through** for the newest gate, and a button with its name for each of the others.
pub fn buttons(by: CharacterId, gates: &[(CharacterId, Effect)]) -> impl Iterator<Item = Control> {
    gates.iter().take(MOST_BUTTONS).enumerate().map(move |(place, (holder, gate))| {
        let label =
            if place == 0 { "Go through".to_owned() } else { format!("Go through {}", gate.name) };
        let button = Control::button(
            label,
            PlacePress::Gate { by: Some(by), holder: *holder, key: gate.key() },
        )
        .in_place();
        let is_reduced =
            gate.does.enchantment().and_then(|it| it.gate.as_ref()).is_some_and(|it| it.is_reduced);
        if is_reduced { button.for_gm() } else { button }
    })
}

pub fn go_through(
    game: &mut Game<'_>,
    by: Option<CharacterId>,
    holder: CharacterId,
    key: &str,
) -> Result<Reply> {
    // Under a cast, the button moves the caster for a GM or the caster's player, and anyone else for themselves.
    let plays_the_caster =
        game.peek::<Listed>(holder, "")?.is_some_and(|it| it.is_played_by(&game.audience()));
    let by =
        by.or(plays_the_caster.then_some(holder)).map_or_else(|| game.named_or_active(None), Ok)?;
    let mut traveller = game.act_for(by)?;
    let found = game
        .gates_before(&traveller)?
        .into_iter()
        .find(|(own, it)| *own == holder && it.key() == key);
    let gate = found
        .and_then(|(_, it)| it.does.enchantment()?.gate.clone())
        .ok_or(PlaceRefusal::NoGateHere)?;
    game.check_free_to_leave(&traveller)?;
    if gate.is_reduced {
        game.require_gm("say where a reduced opening leads")?;
    }
    let place = game.get::<Place>(GAME, &gate.to.key())?.ok_or(SorceryRefusal::DestinationGone)?;
    // Otherwise a player could scout a hidden place, and take the step back.
    game.note.needs_gm |= place.hidden && holder != by;
    game.depend_on::<Effect>(holder, key);
    game.move_to(&mut traveller, &place)?;
    arrival(game, traveller.name.as_str(), place)
}
