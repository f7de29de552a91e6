//! Places in Shadow, and who is in which.

pub mod commands;
pub mod gates;
mod press;
mod refusals;
mod time;
mod visits;

use crate::game::{Character, DocumentKind, Game, Result, TimePassed, owner_of};
use crate::play::Feature;
use crate::ui::{Args, Commands, Press, Reply};

pub use refusals::PlaceRefusal;
pub use time::Recovery;
pub use visits::Visit;

pub use press::PlacePress;

pub struct Places;

impl Feature for Places {
    fn commands(&self) -> Commands {
        commands::ALL
    }

    fn press(&self, game: &mut Game<'_>, press: &Press, form: &Args<'_>) -> Option<Result<Reply>> {
        Some(press.read::<PlacePress>()?.run(game, form))
    }

    /// Any command may have moved a sorcerer, stopped one or changed a flow, so none has to remember these rules.
    fn after_a_change(&self, game: &mut Game<'_>, _: &mut Reply) -> Result<()> {
        let ids = match game.written_owners(&[DocumentKind::Place]).is_empty() {
            true => game.written_owners(&[DocumentKind::Character, DocumentKind::Effect]),
            false => {
                game.stored(DocumentKind::Effect)?.iter().map(|(path, _)| owner_of(path)).collect()
            }
        };
        let sorcerers = game.sorcerers_among(ids);
        game.keep_pace(&sorcerers)?;
        game.break_concentration(&sorcerers)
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
