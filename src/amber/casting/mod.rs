//! Casting an Amber spell, and the GM's rulings on a cast.

mod answers;
mod cast;
pub mod checks;
pub mod commands;
mod concentration;
pub mod dispel;
mod episode;
mod press;
mod record;
mod ruling;
mod travel;
pub mod view;
pub mod wards;

use crate::game::rules::System;
use crate::game::{Game, Result};
use crate::play::Feature;
use crate::ui::{Args, Commands, Press, Reply};

pub use cast::CastDesign;
pub use checks::{check_able, check_area, check_room};
pub use episode::SorceryFollowUp;
pub use press::SorceryPress;
pub use record::AmberCast;
pub use ruling::Ruling;

pub struct Sorcery;

impl Feature for Sorcery {
    fn system(&self) -> Option<System> {
        Some(System::Amber)
    }

    fn commands(&self) -> Commands {
        &[]
    }

    fn press(&self, game: &mut Game<'_>, press: &Press, form: &Args<'_>) -> Option<Result<Reply>> {
        Some(press.read::<SorceryPress>()?.run(game, form))
    }
}
