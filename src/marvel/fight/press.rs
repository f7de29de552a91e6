//! What the buttons, menus and forms of this feature do.

use super::commands::panel::{self, Plan};
use super::commands::{self, moves, round, sample};
use crate::base::Name;
use crate::game::rules::CharacterId;
use crate::game::{Game, Result};
use crate::marvel::fight::offer::Focus;
use crate::play::{Action, PanelMenu};
use crate::ui::{Args, Panel, Reply, presses};

presses! {
    FightPress {
        /// Opens the panel of a fight.
        Act,
/// Opens the panel for one kind of action, outside a fight.
ActAlone(CharacterId, Focus), Plan(Box<Plan>, Option<PanelMenu>),
        /// `drawn` is the entry that was next when the button was drawn. With `karma` it asks how
        /// much to spend.
        Go { action: Box<dyn Action>, drawn: u32, karma: bool },
        /// With None, this and `HoldOn` are for whomever the speaker plays.
        Pass(Option<Vec<CharacterId>>),
        HoldOn(Option<CharacterId>),
        /// It holds the helper.
        Aid(CharacterId),
        /// Offers the areas that a character can reach, or moves to the one that was chosen.
Move(CharacterId),
        MoveTo(CharacterId, Name),
        /// `began` tells the fight from any other.
        NextRound { began: u32, round: u32 },
        EndFight { began: u32 },
        SampleFight(CharacterId),
SomethingElse { by: CharacterId, shift: i32 },
Done { by: CharacterId, began: u32, round: u32 },
/// Posts the fight's card again.
Post,
NudgeFighters }
}

impl FightPress {
    pub fn run(self, game: &mut Game<'_>, form: &Args<'_>) -> Result<Reply> {
        match self {
            Self::Act => panel::open(game),
            Self::ActAlone(by, focus) => panel::open_for(game, by, Some(focus)),
            Self::Plan(plan, menu) => panel::Act::new(game, *plan)?.choose(game, menu, form.keys),
            Self::Go { action, drawn, karma } => panel::go(game, action, drawn, karma, form),
            Self::Pass(ids) => moves::pass(game, ids),
            Self::HoldOn(Some(id)) => moves::hold_on(game, id),
            Self::HoldOn(None) => moves::hold_on_pressed(game),
            Self::Aid(by) => moves::aid(game, by, form.chosen().ok()),
            Self::Move(by) => commands::ground::pressed(game, by, form),
            Self::MoveTo(by, area) => commands::ground::travel(game, by, Some(&area), None),
            Self::NextRound { began, round } => round::next_pressed(game, began, round),
            Self::EndFight { began } => round::end_pressed(game, began),
            Self::SomethingElse { by, shift } => moves::something_else(game, by, shift, form),
            Self::Done { by, began, round } => moves::done(game, by, began, round),
            Self::Post => commands::card::posted(game, Reply::default()),
            Self::NudgeFighters => commands::calls::nudge(game),
            Self::SampleFight(mage) => sample::start(game, mage),
        }
    }
}
