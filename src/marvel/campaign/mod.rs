//! Between the fights: Karma, advancement, new mages and watchers.

mod advance;
pub mod commands;
mod creation;
mod karma;
mod ledger;
mod locked;
mod pool;
mod press;
mod proposal;
mod sheet_change;
pub mod view;
mod watches;
pub mod watching;

use crate::game::rules::System;
use crate::game::{Game, Result};
use crate::play::Feature;
use crate::ui::{Args, Commands, Press, Reply};

pub use advance::Gain;
pub use creation::{Candidate, Tries};
pub use karma::{Award, Awarded, Spoils};
pub use ledger::KarmaChange;
pub use locked::Held;
pub use press::CampaignPress;
pub use proposal::{Proposal, ProposalRecord, Wants};
pub use sheet_change::SheetChange;
pub use watches::{Noticed, Watch};

pub use pool::Pool;

pub struct Campaign;

impl Feature for Campaign {
    fn system(&self) -> Option<System> {
        Some(System::Marvel)
    }

    fn commands(&self) -> Commands {
        commands::ALL
    }

    fn press(&self, game: &mut Game<'_>, press: &Press, form: &Args<'_>) -> Option<Result<Reply>> {
        Some(press.read::<CampaignPress>()?.run(game, form))
    }

    fn review(&self, game: &mut Game<'_>, mut reply: Reply) -> Result<Reply> {
        commands::pool::tell_of_a_draw(game, &mut reply);
        commands::locked::hold_for_approval(game, reply)
    }
}
