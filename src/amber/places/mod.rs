//! Places in Shadow, and who is in which.

mod commands;
mod press;
mod refusals;
mod time;
mod visits;

use crate::game::rules::System;
use crate::game::{Character, Game, Result, TimePassed};
use crate::play::Feature;
use crate::ui::{Args, Commands, Press, Reply};

pub use refusals::PlaceRefusal;
pub use time::Recovery;
pub use visits::Visit;

pub use press::PlacePress;

pub struct Places;

impl Feature for Places {
    fn system(&self) -> Option<System> {
        Some(System::Amber)
    }

    fn commands(&self) -> Commands {
        commands::ALL
    }

    fn press(&self, game: &mut Game<'_>, press: &Press, form: &Args<'_>) -> Option<Result<Reply>> {
        Some(press.read::<PlacePress>()?.run(game, form))
    }

    fn pass_time(
        &self,
        game: &mut Game<'_>,
        everyone: &[Character],
        passed: &mut TimePassed,
    ) -> Result<()> {
        time::pass(game, everyone, passed)
    }
}
