//! What the buttons, menus and forms of this feature do.

use super::commands::{cast, ruling};
use super::{CastDesign, Ruling};
use crate::amber::sheet::commands::drain::end_spell;
use crate::game::rules::CharacterId;
use crate::game::{Game, Result};
use crate::ui::{Args, Panel, Reply, presses};

presses! {
    /// A bare number is the entry that began an episode.
    SorceryPress {
        Overrule(u32),
        Bend(u32),
        Fumble(u32),
        Intrusive(u32),
        LetItPass(u32),
        GoThrough(u32),
/// The menu of who is inside a ward.
Inside(u32),
/// The menu of wounds. `step` is how many answers the cast had when the menu was drawn.
Wound { entry: u32, step: usize },
        /// The menu of a sorcerer's active spells.
EndSpell(CharacterId),
/// Opens the casting panel, as a message of its own.
        Aim(Box<CastDesign>),
        /// The form that asks for a released spell's lynchpins.
        Fill(Box<CastDesign>),
    }
}

impl SorceryPress {
    pub fn run(self, game: &mut Game<'_>, form: &Args<'_>) -> Result<Reply> {
        match self {
            Self::Overrule(entry) => ruling::rule(game, entry, Ruling::Overrule),
            Self::Bend(entry) => ruling::rule(game, entry, Ruling::Bend(form.chosen_word()?)),
            Self::Fumble(entry) => ruling::rule(game, entry, Ruling::Fumble),
            Self::Intrusive(entry) => ruling::rule(game, entry, Ruling::Intrusive),
            Self::LetItPass(entry) => ruling::rule(game, entry, Ruling::LetItPass),
            Self::GoThrough(entry) => ruling::go_through(game, entry),
            Self::Inside(entry) => ruling::inside(game, entry, form.chosen()?),
            Self::Wound { entry, step } => ruling::wound(game, entry, step, form.chosen_word()?),
            Self::EndSpell(by) => {
                let caster = game.act_for(by)?;
                end_spell(game, &caster, &form.chosen()?)
            }
            Self::Aim(cast) => cast.draw(game),
            Self::Fill(cast) => cast::with_fill(game, *cast, form),
        }
    }
}
