//! The GM's foes: the bestiary, extras, saved encounters, foes that play themselves, and the forecast.

mod auto;
pub mod commands;
mod encounter;
pub mod extras;
pub mod forecast;
mod press;
mod reinforcement;
mod staging;
mod template;
pub mod view;

use crate::game::rules::System;
use crate::game::{Game, Result};
use crate::play::Feature;
use crate::ui::{Args, Commands, Press, Reply};

pub use auto::{AutoPlay, AutoRecord, Turn};
pub use encounter::Encounter;
pub use extras::{Dismissed, Extra};
pub use press::FoePress;
pub use reinforcement::Reinforcement;
pub use staging::{ENCOUNTER, FOES, HEROES, Staging};
pub use template::Template;

pub struct Foes;

impl Feature for Foes {
    fn system(&self) -> Option<System> {
        Some(System::Marvel)
    }

    fn commands(&self) -> Commands {
        commands::ALL
    }

    fn press(&self, game: &mut Game<'_>, press: &Press, _: &Args<'_>) -> Option<Result<Reply>> {
        Some(press.read::<FoePress>()?.run(game))
    }
}
