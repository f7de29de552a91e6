//! `/forget`: erasing a member's characters for good.

use crate::base::count;
use crate::game::{Game, Result, refuse};
use crate::table::characters::leaving;
use crate::table::{GamePress, TableRefusal};
use crate::ui::{Access, Card, Command, Control, Pressed, Reply};

const WHAT_STAYS: &str = "Messages already posted in Discord, and the host's backups, remain.";

pub static FORGET: Command = Command {
    name: "forget",
    about: "Erase your characters in this server for good",
    example: "/forget",
    access: Access::Anyone,
    options: &[],
    run: |game, _| {
        let line = "Erase your characters in every game of this server, deleted ones too, and blank your notes and the log entries that involve them? This cannot be undone.";
        let confirm = GamePress::Forget(game.speaker.member.clone());
        Ok(Card::private(format!("{line} {WHAT_STAYS}"))
            .controls([Control::button("Confirm", confirm).irreversible()])
            .into())
    },
};

pub fn confirm(game: &mut Game<'_>, asked_by: &str) -> Result<Reply> {
    if asked_by != game.speaker.member {
        return refuse(TableRefusal::NotYoursToConfirm);
    }
    let erased = count(leaving::forget_speaker(game)?, "character");
    let line = format!("Erased {erased}, and their part in the log. {WHAT_STAYS}");
    Ok(Reply::from(Card::private(line)).pressed(Pressed::LosesControls))
}
