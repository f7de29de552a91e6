//! What the buttons, menus and forms of this feature do.

use super::CastSpell;
use super::commands::{being, follow_up};
use crate::base::Name;
use crate::game::rules::CharacterId;
use crate::game::{Game, Result};
use crate::marvel::rules::faserip::Rating;
use crate::play::commands::act;
use crate::ui::{Args, Reply, presses};

presses! {
    /// A bare number is the entry that began an episode.
    MagicPress {
        ChooseBeing(Box<CastSpell>),
        /// The form for `/entreat`.
Entreat(CharacterId), Sustain(u32),
        End(CharacterId, Name),

        TakeEffect(u32),
        Lessen(u32),
        Retribution(u32),
        Grant { to: CharacterId, being: Name, rank: Rating },
    }
}

impl MagicPress {
    pub fn run(self, game: &mut Game<'_>, form: &Args<'_>) -> Result<Reply> {
        match self {
            Self::ChooseBeing(cast) => {
                act::perform(game, Box::new(CastSpell { being: Some(form.chosen()?), ..*cast }))
            }
            Self::Entreat(by) => super::commands::entreat::by_form(game, by, form),
            Self::Sustain(entry) => follow_up::sustain(game, entry),

            Self::TakeEffect(entry) => follow_up::take_effect(game, entry),
            Self::Lessen(entry) => follow_up::lessen(game, entry),
            Self::Retribution(entry) => follow_up::retribution(game, entry, form.chosen_word()?),

            Self::End(caster, spell) => follow_up::end(game, caster, &spell),
            Self::Grant { to, being, rank } => being::grant(game, to, being, form.chosen()?, rank),
        }
    }
}
