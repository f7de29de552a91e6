//! Fights. Attacks and defences work outside a fight too.

mod attack;
mod attack_record;
pub mod commands;
mod defend;
pub mod ground;
mod lineup;
pub mod moves;
pub mod muster;
mod next_round;
pub mod offer;
mod overdue;
mod plan;
mod press;
mod scene;
pub mod something_else;
pub mod summons;
mod time;
mod turn;
pub mod view;

use crate::game::rules::System;
use crate::game::{Audience, Character, Game, Result, TimePassed};
use crate::play::Feature;
use crate::ui::{Args, Commands, Press, Reply};

pub use attack_record::AttackRecord;
pub use defend::DefenceRecord;
pub use lineup::{Announced, Fighter, Lineup};
pub use moves::Passed;
pub use muster::is_alive;
pub use next_round::{DueEvent, RoundEnded, next_round};
pub use offer::Offer;
pub use press::FightPress;
pub use scene::{Scene, bearers_of};
pub use time::TimeEvent;
pub use turn::{Gathering, Intent};

pub struct Fights;

impl Feature for Fights {
    fn system(&self) -> Option<System> {
        Some(System::Marvel)
    }

    fn commands(&self) -> Commands {
        commands::ALL
    }

    fn press(&self, game: &mut Game<'_>, press: &Press, form: &Args<'_>) -> Option<Result<Reply>> {
        Some(press.read::<FightPress>()?.run(game, form))
    }

    fn pass_time(
        &self,
        game: &mut Game<'_>,
        everyone: &[Character],
        passed: &mut TimePassed,
    ) -> Result<()> {
        time::pass(game, everyone, passed)
    }

    fn after_a_change(&self, game: &mut Game<'_>, reply: &mut Reply) -> Result<()> {
        let news = ground::settle(game)?;
        let vanished = view::round::vanishing(&summons::settle(game)?);
        view::round::append(reply, view::ground::lines(&news, &Audience::Table).chain(vanished));
        game.note_falls()?;
        commands::card::refresh(game, reply)
    }
}
