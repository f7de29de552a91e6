//! What the buttons, menus and forms of this feature do.

use super::Since;
use super::commands::{forget, games, log, recap, repair, time, undo};
use crate::game::Occasion;
use crate::game::{Game, Member, Result};
use crate::play::TablePress;
use crate::ui::{Args, Pressed, Reply, presses};

presses! {
    GamePress {
        Recap { since: Since, whole: bool },
        Share(Since),
        /// Only the member who asked can confirm.
        Forget(Member),
        DeleteGame,
        Repair,
    }
}

impl GamePress {
    pub fn run(self, game: &mut Game<'_>, _: &Args<'_>) -> Result<Reply> {
        match self {
            Self::Recap { since, whole } => {
                Ok(recap::show(game, since, whole)?.pressed(Pressed::IsReplaced))
            }
            Self::Share(since) => recap::share(game, since),
            Self::Forget(member) => forget::confirm(game, &member),
            Self::DeleteGame => games::confirm_delete(game),
            Self::Repair => repair::confirm(game),
        }
    }
}

pub fn run_shared(game: &mut Game<'_>, press: TablePress, form: &Args<'_>) -> Result<Reply> {
    match press {
        TablePress::Undo(entry) => undo::undo(game, Some(entry)),
        TablePress::Dice => super::commands::roll::by_form(game, form),
        TablePress::Sheet(id) => {
            // The words that were said on the panel are for an action, and a sheet leads to none.
            game.note.occasion = Occasion::default();
            super::doors::sheet::show(game, id)
        }
        TablePress::NextTurn(turn) => time::next_turn(game, turn),
        TablePress::Log { about, before, waiting: true } => log::waiting(game, about, before),
        TablePress::Log { about, before, .. } => {
            Ok(log::page(game, about, before)?.pressed(Pressed::IsReplaced))
        }
    }
}
