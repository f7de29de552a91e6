//! **Sheet**: a character's sheet, with the buttons that change it between actions.

use super::forms::DoorForm;
use super::{DoorPress, act};
use crate::game::rules::{CharacterId, System};
use crate::game::{Game, Result};
use crate::marvel::campaign::commands::pool::POOL;
use crate::play::CHARACTER;
use crate::table::characters::commands::away::{AWAY, AWAY_COMMAND};
use crate::table::characters::commands::character::SHOW;
use crate::table::characters::commands::drain::STATUS;
use crate::table::commands::recap::RECAP;
use crate::ui::{Command, Control, Reply};

pub fn show(game: &mut Game<'_>, id: CharacterId) -> Result<Reply> {
    let character = game.act_for(id)?;
    let own = |command: &Command| command.call().with(CHARACTER, &character.name);
    let form = |kind: DoorForm| kind.press([(CHARACTER.spec.name, character.name.as_str())]);
    let (is_marvel, is_a_players) = (character.sheet.system() == System::Marvel, !character.npc);
    let presence = if character.away { "I am back" } else { "I am away" };
    let buttons = [
        (true, Control::button("Back", DoorPress::Home(id))),
        (true, Control::button("Status", own(&STATUS))),
        (true, Control::button("Name and portrait", form(DoorForm::Looks))),
        (is_marvel, Control::button("Advance", form(DoorForm::Advance))),
        (is_marvel && is_a_players, Control::button("Karma pool", own(&POOL))),
        (true, Control::button("Recap", RECAP.call())),
        (is_a_players, Control::button(presence, own(&AWAY_COMMAND).with(AWAY, !character.away))),
    ];
    let buttons =
        buttons.into_iter().filter(|(applies, _)| *applies).map(|(_, button)| button.in_place());
    let reply = SHOW.invoke(game, &own(&SHOW), None)?;
    Ok(reply.with_controls(act::switch_menu(game, Some(id))?).with_controls(buttons))
}
