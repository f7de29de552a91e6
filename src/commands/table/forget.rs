//! `/forget`: erasing a member's characters for good.

use crate::{
    commands::{
        Access, Args, Command,
        option::{Opt, text},
    },
    game::Game,
    refusal::{Result, refuse},
    view::{Card, Pressed, Reply, text::prose, words::count},
};

/// Set by **Confirm**, to the member who asked.
const ASKED_BY: Opt<String> = text("by", "");
const WHAT_STAYS: &str = "Messages already posted in Discord, and the host's backups, remain.";

pub static FORGET: Command = Command {
    name: "forget",
    about: "Erase your characters in this server for good",
    example: "/forget",
    access: Access::Anyone,
    options: &[],
    run: forget,
};

fn forget(game: &mut Game<'_>, args: &Args<'_>) -> Result<Reply> {
    match args.get(ASKED_BY)? {
        None => {
            let line = "Erase your characters in every game of this server, deleted ones too, and blank the log entries that involve them? This cannot be undone.";
            let confirm = FORGET.call().with(ASKED_BY, &game.speaker.member);
            Ok(Card::private(format!("{line} {WHAT_STAYS}")).button("Confirm", confirm).into())
        }
        Some(member) if member != game.speaker.member => {
            refuse("That is someone else's to confirm.", prose("Type `/forget` for your own."))
        }
        Some(_) => {
            let erased = count(game.forget_speaker()?, "character");
            let line = format!("Erased {erased}, and their part in the log. {WHAT_STAYS}");
            Ok(Reply::from(Card::private(line)).pressed(Pressed::LosesControls))
        }
    }
}
