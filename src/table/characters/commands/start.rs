//! `/start`: a ready-made character, and buttons for its first casts.

use crate::amber::sheet::commands::start::ready_sorcerer;
use crate::base::prose;
use crate::game::rules::System;
use crate::game::{Game, Result};
use crate::marvel::sheet::commands::start::ready_mage;
use crate::ui::{Access, Args, Command, Opt, Reply, choice};

const SYSTEM: Opt<System> = choice("system", "Marvel unless set");

pub static START: Command = Command {
    name: "start",
    about: "Get a ready-made character, and cast at once",
    example: "/start",
    access: Access::Anyone,
    options: &[SYSTEM.spec],
    run: start,
};

fn start(game: &mut Game<'_>, args: &Args<'_>) -> Result<Reply> {
    let card = match args.get(SYSTEM)?.unwrap_or(System::Marvel) {
        System::Marvel => ready_mage(game)?,
        System::Amber => ready_sorcerer(game)?,
    };
    let next = "Press a spell to cast it. From now on, `/act` is the only command that you need.";
    Ok(card.lines([prose(next)]).into())
}
