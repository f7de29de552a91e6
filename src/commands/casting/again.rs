//! **Again**: a cast or a FEAT once more, without its Karma.

use crate::{
    commands::{
        self, Access, Args, Command,
        common::{ENTRY, KARMA},
        marvel::{
            entreat::{COLOUR, KIND},
            spell_choice::PICK_FIRST,
        },
    },
    game::{Deed, Game},
    refusal::{Result, refuse},
    view::{Control, Reply, text::prose},
};

pub static AGAIN: Command = Command::press("again", Access::Anyone, again);

pub fn button(origin: u32) -> Control {
    Control::button("Again", AGAIN.call().with(ENTRY, origin))
}

fn again(game: &mut Game<'_>, args: &Args<'_>) -> Result<Reply> {
    let entry = game.entry(args.need(ENTRY)?)?;
    let party = match game.latest_deed(entry.number)? {
        Deed::Marvel(record) => Some(record.caster),
        Deed::Amber(record) => Some(record.caster),
        Deed::Feat(roll) => roll.roller,
        Deed::Damage(_) => None,
    };
    let own = entry.is_open_to(&game.audience());
    if !own && (entry.record.hidden || party.is_none()) {
        return refuse(
            "That roll is someone else's.",
            prose("Make your own with `/cast` or `/feat`."),
        );
    }
    let mut invocation = entry.record.invocation.without(KARMA).without(PICK_FIRST);
    if let Some(party) = party {
        invocation = invocation.for_character(game.act_for(party.id)?.id);
    }
    if !game.is_gm() {
        invocation = invocation.without(KIND).without(COLOUR);
    }
    commands::run(game, &invocation, None)
}
