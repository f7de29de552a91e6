//! What the buttons, menus and forms of this feature do.

use super::Candidate;
use super::commands::{karma, roll_up};
use crate::base::Name;
use crate::game::rules::CharacterId;
use crate::game::{Game, Result};
use crate::ui::{Args, Pressed, Reply, presses};

presses! {
    CampaignPress {
        /// It holds the entry that ended the fight.
        AwardKarma(u32),
        /// The changes of a character's Karma that come before a key.
        Ledger(CharacterId, String),
        RollUp { name: Option<Name>, npc: bool },
        Keep(Box<Candidate>), GiveToThePool(Name),
    }
}

impl CampaignPress {
    pub fn run(self, game: &mut Game<'_>, form: &Args<'_>) -> Result<Reply> {
        match self {
            Self::AwardKarma(entry) => karma::award_spoils(game, entry, form),
            Self::Ledger(id, before) => {
                Ok(karma::ledger(game, id, Some(&before))?.pressed(Pressed::IsReplaced))
            }
            Self::RollUp { name, npc } => {
                Ok(roll_up::roll(game, name, npc)?.pressed(Pressed::IsReplaced))
            }
            Self::GiveToThePool(giver) => super::commands::pool::give_by_form(game, giver, form),
            Self::Keep(rolled) => roll_up::keep(game, *rolled, form),
        }
    }
}
