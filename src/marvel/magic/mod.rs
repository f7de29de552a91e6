//! Spells, entreaties and the beings who grant them.

mod beings;
mod cast;
pub mod commands;
mod episode;
mod follow_up;
mod grant;
mod memories;
mod press;
mod record;
mod spell_choice;
mod spellbook;
mod take_effect;
pub mod view;

use crate::game::rules::System;
use crate::game::{Game, Result};
use crate::play::Feature;
use crate::ui::{Args, Commands, Press, Reply};

pub use beings::{Calls, History, NamedBeing};
pub use cast::{CastSpell, Forecast, Wish};
pub use follow_up::{CastFollowUp, end_sustained};
pub use grant::{Drawn, may_be_automatic};
pub use memories::{Memory, Remembered};
pub use press::MagicPress;
pub use record::{MarvelCast, Pools, decision};
pub use spell_choice::{Chosen, Lack};
pub use spellbook::Pick;

pub struct Magic;

impl Feature for Magic {
    fn system(&self) -> Option<System> {
        Some(System::Marvel)
    }

    fn commands(&self) -> Commands {
        commands::ALL
    }

    fn press(&self, game: &mut Game<'_>, press: &Press, form: &Args<'_>) -> Option<Result<Reply>> {
        Some(press.read::<MagicPress>()?.run(game, form))
    }
}
