//! What serves a table of either game: the log, settings, time and exports.

pub mod characters;
mod commands;
pub mod damaged;
pub mod doors;
mod export;
mod press;
mod recap;
mod suggestions;
mod view;

use crate::game::{Game, Result};
use crate::play::Feature;
use crate::ui::{Args, Commands, Press, Reply};

#[cfg(test)]
pub use commands::switches::SWITCHES;
pub use press::GamePress;
pub use recap::{Recap, Since};
pub use view::{ImportRefusal, TableRefusal};

pub struct Table;

impl Feature for Table {
    fn commands(&self) -> Commands {
        commands::ALL
    }

    fn press(&self, game: &mut Game<'_>, press: &Press, form: &Args<'_>) -> Option<Result<Reply>> {
        let shared = press.read().map(|it| press::run_shared(game, it, form));
        shared.or_else(|| Some(press.read::<GamePress>()?.run(game, form)))
    }
}
