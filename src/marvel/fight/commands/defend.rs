//! `/defend`: dodging, evading, blocking, escaping and catching.

use super::options::wager;
use crate::marvel::rules::fight::{Defend, Effort};
use crate::play::commands::act;
use crate::play::options::mover;
use crate::play::{CHARACTER, KARMA, SHIFT, WANT};
use crate::ui::{Access, Command, Opt, SAY, one_of};

const HOW: Opt<Effort> = one_of(
    "how",
    "The defence; only a dodge leaves you your action",
    &["dodge", "evade", "block", "escape", "catch"],
);

pub static DEFEND: Command = Command {
    name: "defend",
    about: "Dodge, evade, block, escape or catch",
    example: "/defend how:dodge",
    access: Access::Anyone,
    options: &[HOW.required(), KARMA.spec, WANT.spec, SHIFT.spec, SAY.spec, CHARACTER.spec],
    run: |game, args| {
        let (how, by) = (args.need(HOW)?, mover(game, args)?.id);
        act::perform(
            game,
            Box::new(Defend { by, how, wager: wager(args)?, shift: args.get(SHIFT)?.unwrap_or(0) }),
        )
    },
};
