//! What the buttons, menus and forms of `/act` and `/gm` do.

use crate::base::Options;
use crate::game::rules::CharacterId;
use crate::game::{Game, Result};
use crate::ui::{Args, Panel, Reply, presses};

use super::errand::{Errand, Slot};
use super::forms::Paper;
use super::{act, gm, newcomer};

presses! {
 DoorPress {
  /// The panel of `/act` for a character.
  Home(CharacterId),
  /// The menu that makes another character the active one.
  Switch,
  /// The screen of `/gm`, without the cards of what waits.
  Screen,
  /// A GM's errand as it stands. With a slot, this is that slot's menu.
  Errand(Box<Errand>, Option<Slot>),
  /// A form, with the options that are already settled.
  Paper(Paper, Options),
  /// Posts the ways to get a character, for the whole table.
  Invite,
 }
}

impl DoorPress {
    pub fn run(self, game: &mut Game<'_>, form: &Args<'_>) -> Result<Reply> {
        match self {
            Self::Home(id) => act::open(game, id),
            Self::Switch => act::switch(game, form.chosen()?),
            Self::Screen => gm::screen(game),
            Self::Errand(errand, slot) => {
                game.require_gm("use the GM's screen")?;
                errand.choose(game, slot, form.keys)
            }
            Self::Paper(paper, options) => paper.run(game, options, form),
            Self::Invite => newcomer::invite(game),
        }
    }
}
