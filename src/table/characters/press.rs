//! What the buttons, menus and forms of this feature do.

use super::commands::second;
use super::commands::{character, import};
use crate::base::Name;
use crate::game::rules::CharacterId;
use crate::game::{CharacterRefusal, Game, Result};
use crate::marvel::sheet::reader::ParsedSheet;
use crate::marvel::uses::commands::set_up;
use crate::ui::{Args, Reply, presses};

presses! {
    CharacterPress {
        /// The form that a sheet is pasted into.
        Paste { npc: bool, name: Option<Name> },
        /// The rows of a roster, of which one is to be imported.
        ChooseRow { npc: bool, rows: Vec<ParsedSheet> },
        /// The form for the attributes that an Amber sheet lacks.
FillIn { npc: bool, sheet: Box<ParsedSheet> },
/// These two correct what an import had to guess.
        Recast(CharacterId),
        Rename(CharacterId),
        /// The menu of a roster's characters that have something to set up.
        SetUpOne,
        ActForNobody,
/// `earlier` was the GM's active character before `id` was made.
MakeNpc { id: CharacterId, earlier: CharacterId }, Introduce(CharacterId) }
}

impl CharacterPress {
    pub fn run(self, game: &mut Game<'_>, form: &Args<'_>) -> Result<Reply> {
        match self {
            Self::Paste { npc, name } => import::pasted(game, npc, name, form),
            Self::ChooseRow { npc, rows } => {
                import::choose_row(game, npc, rows, form.chosen().ok())
            }
            Self::FillIn { npc, sheet } => import::fill_in(game, npc, *sheet, form),
            Self::Recast(id) => import::recast(game, id, &form.chosen()?),
            Self::Rename(id) => import::rename(game, id, form.chosen()?),
            Self::SetUpOne => {
                let id = game.id_of(&form.chosen()?)?.ok_or(CharacterRefusal::Gone)?;
                set_up::ask(game, id, None)
            }
            Self::MakeNpc { id, earlier } => second::make_npc(game, id, earlier),
            Self::Introduce(id) => second::introduce(game, id),
            Self::ActForNobody => character::act_for_nobody(game),
        }
    }
}
