//! The ways to get a first character.

use super::forms::DoorForm;
use crate::base::prose;
use crate::game::{Game, Result};
use crate::table::characters::commands::import::IMPORT;
use crate::table::characters::commands::start::START;
use crate::ui::{Card, Control, Reply};

fn buttons() -> [Control; 4] {
    [
        Control::button("Try a ready-made hero", START.call()).next_step(),
        Control::button("Bring my sheet", IMPORT.call()),
        Control::button("Roll one up", crate::marvel::campaign::commands::roll_up::ROLL.call()),
        Control::button("Make an Amber sorcerer", DoorForm::Sorcerer.press([])),
    ]
}

/// The buttons for a private message, which gives way to the new character.
pub fn private_buttons() -> Vec<Control> {
    buttons().map(Control::in_place).into()
}

pub fn welcome() -> Card {
    let card = Card::private("You have no character in this game yet. Choose a way to get one.");
    card.lines([prose(
        "Bring my sheet reads a sheet of either game. The ready-made and rolled heroes are for Marvel. For a sheet that is a file, type `/character import`.",
    )])
    .controls(private_buttons())
}

pub fn invite(game: &mut Game<'_>) -> Result<Reply> {
    game.require_gm("invite the players")?;
    Ok(Card::public(prose("Get a character with a button below. After that, `/act` is the only command that you need.")).controls(buttons()).into())
}
