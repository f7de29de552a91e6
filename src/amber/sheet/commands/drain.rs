//! `/drain` for a sorcerer.

use serde_json::json;

use crate::amber::casting::SorceryPress;
use crate::amber::casting::view::{controls, facts};
use crate::amber::casting::wards::AlarmsRead;
use crate::amber::places::gates;
use crate::amber::sheet::view;
use crate::base::text::words::wrapped;
use crate::base::{Name, distinct};
use crate::game::rules::Visibility;
use crate::game::{Character, Game, Result};
use crate::play::effects;
use crate::play::view::effects::ended_by;
use crate::ui::{Card, Menu, MenuItem, Press, Reply};

pub fn sorcerer_state(game: &mut Game<'_>, mut character: Character) -> Result<Reply> {
    let (id, name) = (character.id, character.name.clone());
    let (gates, alarms) = (game.gates_before(&character)?, game.new_alarms(id)?);
    let concentrating = game.concentration_of(Some(id))?.pop().map(|(_, effect)| effect.name);
    if let Some(newest) =
        alarms.last().filter(|_| character.npc || character.player == game.speaker.member)
    {
        game.set_outside_the_journal(id, Some(&AlarmsRead(newest.raised)))?;
    }
    let sorcerer = character.sorcerer()?;
    let place = game.place_of(sorcerer)?;
    let active = game.known_effects(|holder, effect| holder == id || effect.maker == Some(id))?;
    let gate_names = Vec::from_iter(gates.iter().map(|(_, gate)| &gate.name));
    let mut facts = facts::drain(sorcerer, &place, &active);
    (facts["concentrating"], facts["alarms"], facts["gates"]) =
        (json!(concentrating), json!(alarms.len()), json!(gate_names));
    let states = [
        concentrating.map(|spell| format!("Concentrating on {spell}")),
        game.stay_of(id)?.is_held.then(|| "Confined, and cannot leave".to_owned()),
    ];
    let mut card = view::drain(&name, sorcerer, &place, &active, game.settings())
        .section("Gates here", wrapped(&gate_names));
    card.sections.splice(
        ..0,
        Card::default()
            .section("Alarms", alarms.iter().map(view::alarm))
            .lines(states.into_iter().flatten())
            .sections,
    );
    let release = sorcerer.hung.first().map(|oldest| controls::release(id, &oldest.name));
    let own = distinct(
        active.iter().filter(|it| it.effect.maker == Some(id)).map(|it| &it.effect.name),
        |name| *name,
    );
    let end = Menu::new(
        "End a spell",
        "spells",
        own.into_iter().map(|it| MenuItem::new(it, format!("End {it}"))),
        Press::from(SorceryPress::EndSpell(id)).in_place(),
    );
    Ok(Reply::from(
        card.controls(end.control()).controls(release).controls(gates::buttons(id, &gates)),
    )
    .facts(facts))
}

/// `/spell end`, and the menu on `/drain`.
pub fn end_spell(game: &mut Game<'_>, caster: &Character, typed: &Name) -> Result<Reply> {
    let ended = effects::end_own(game, caster, typed)?;
    game.note.unseen = ended.iter().all(|it| it.effect.secret);
    Ok(ended_by(caster, &ended[0].effect.name, Visibility::secret_if(game.note.unseen)).into())
}
