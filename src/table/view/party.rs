//! The overview of all characters.

use serde_json::{Value, json};

use crate::amber::sheet::view;
use crate::base::{commas, prose};
use crate::game::{Audience, Character};
use crate::marvel::sheet::view::sheet;
use crate::play::view::effects;
use crate::ui::{Card, Reply};

/// For another player's character, a player sees only what a fight's card shows.
pub fn overview(characters: &[Character], audience: &Audience, noticed: Vec<String>) -> Reply {
    let lines = |npc: bool| {
        characters.iter().filter(move |character| character.npc == npc).map(|it| line(it, audience))
    };
    let heading = if characters.is_empty() {
        "There are no characters yet. Try `/act`."
    } else {
        "How everyone stands."
    };
    let card = Card::private(prose(heading))
        .section("The party", lines(false))
        .section("NPCs", lines(true));
    let member = |it: &Character| json!({"name": it.name, "health": it.sheet.marvel().map(|sheet| sheet.health)});
    Reply::from(card.section("Noticed", noticed))
        .facts(json!({"party": characters.iter().map(member).collect::<Value>()}))
}

/// One character's state, as far as an audience may know it.
pub fn line(character: &Character, audience: &Audience) -> String {
    let state =
        match (character.sheet.marvel(), character.sheet.sorcerer(), audience.plays(character)) {
            (Some(sheet), _, true) => sheet::summary(sheet),
            (Some(sheet), _, false) => format!("Health {} of {}", sheet.health, sheet.health_max),
            (_, Some(sorcerer), true) => view::summary(sorcerer),
            _ => return character.name.to_string(),
        };
    let away = character.away.then(|| "away".to_owned());
    format!(
        "{}: {}",
        character.name,
        commas([state].into_iter().chain(effects::first_few(character, audience)).chain(away))
    )
}
