//! `/game repair`: deleting unreadable documents.

use crate::base::{clean, code, count};
use crate::game::{Game, Result};
use crate::play::undo_button;
use crate::table::{GamePress, damaged};
use crate::ui::{Access, Card, Command, Control, Pressed, Reply};

const NEEDS_A_GM: &str = "repair the game";

pub static REPAIR: Command = Command {
    name: "game repair",
    about: "Find whatever is stored but cannot be read, and delete it",
    example: "/game repair",
    access: Access::Gm(NEEDS_A_GM),
    options: &[],
    run: |game, _| {
        let paths = damaged::find(game)?;
        if paths.is_empty() {
            return Ok(Card::private("Everything in this game can be read.").into());
        }
        let line = format!(
            "{} cannot be read. Deleting a character deletes all that is theirs.",
            count(paths.len(), "stored item")
        );
        Ok(Card::private(line)
            .lines(paths.iter().map(|path| code(clean(path))))
            .controls([Control::button("Delete", GamePress::Repair).irreversible()])
            .into())
    },
};

pub fn confirm(game: &mut Game<'_>) -> Result<Reply> {
    game.require_gm(NEEDS_A_GM)?;
    let card = Card::private(format!(
        "Deleted {} that could not be read.",
        count(damaged::delete_all(game)?, "stored item")
    ));
    Ok(Reply::from(card.controls(undo_button(game))).pressed(Pressed::LosesControls))
}
