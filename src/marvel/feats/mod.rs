//! FEATs: a roll on the Universal Table, alone or called for by the GM.

mod call;
pub mod commands;
mod feat;
mod press;
pub mod stunt;
pub mod view;

use crate::game::rules::System;
use crate::game::{Game, Result};
use crate::play::Feature;
use crate::ui::{Args, Commands, Press, Reply};

pub use call::{Call, CallRecord};
pub use feat::{FeatOn, FeatRoll, RollFeat};
pub use press::FeatPress;

pub use feat::{Appeal, Purchase};

pub struct Feats;

impl Feature for Feats {
    fn system(&self) -> Option<System> {
        Some(System::Marvel)
    }

    fn commands(&self) -> Commands {
        commands::ALL
    }

    fn press(&self, game: &mut Game<'_>, press: &Press, form: &Args<'_>) -> Option<Result<Reply>> {
        Some(press.read::<FeatPress>()?.run(game, form))
    }
}
