//! What the buttons, menus and forms of `/act` and `/gm` do.

use crate::base::Options;
use crate::game::rules::CharacterId;
use crate::game::{Game, Result};
use crate::ui::{Args, Panel, Reply, presses};

use super::forms::DoorForm;
use super::gm_panel::{GmPanel, Row};
use super::{act, gm, newcomer};

presses! {
 DoorPress {
  /// The panel of `/act` for a character.
  Home(CharacterId),
  /// The menu that makes another character the active one.
  Switch,
  /// The screen of `/gm`, without the cards of what waits.
  Screen,
  /// A GM's panel as it stands. With a row, this is that row's menu.
  GmPanel(Box<GmPanel>, Option<Row>),
  /// A form, with the options that are already settled.
  DoorForm(DoorForm, Options),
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
            Self::GmPanel(panel, row) => {
                game.require_gm("use the GM's screen")?;
                panel.choose(game, row, form.keys)
            }
            Self::DoorForm(kind, options) => kind.run(game, options, form),
            Self::Invite => newcomer::invite(game),
        }
    }
}
