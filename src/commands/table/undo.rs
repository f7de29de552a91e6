//! `/undo`: taking back any entry.

use crate::{
    commands::{Access, Args, Command, common::ENTRY, marvel::present::repost},
    game::{Audience, Game},
    refusal::Result,
    view::{
        Card, Control, Reply,
        text::{member, struck},
    },
};

pub static UNDO: Command = Command {
    name: "undo",
    about: "Take back the latest change, or one from the log",
    example: "/undo entry:12",
    access: Access::Anyone,
    options: &[ENTRY.spec],
    run: undo,
};

/// **Undo** for the action under way, if it has changed anything.
pub fn button(game: &Game<'_>) -> Result<Option<Control>> {
    let action = UNDO.call().with(ENTRY, game.next_number()?);
    Ok(game.has_changed().then(|| Control::button("Undo", action)))
}

fn undo(game: &mut Game<'_>, args: &Args<'_>) -> Result<Reply> {
    let entry = match args.get(ENTRY)? {
        Some(number) => game.entry(number)?,
        None => game.latest_change()?,
    };
    game.check_may_undo(&entry)?;
    let (seen, own) = (entry.line_for(&Audience::Table), entry.line_for(&game.audience()));
    game.revert(&entry, &[])?;
    game.note.lasting = true;
    let line =
        format!("{} undoes #{}: {}", member(&game.speaker.member), entry.number, struck(seen));
    let mut reply = Reply::from(Card::public(line));
    reply.cards.extend((own != seen).then(|| Card::private(format!("That was: {own}"))));
    if let Some(origin) = entry.parent
        && let Some(decision) = game.decision(origin)?
    {
        reply.cards.extend(repost(
            game,
            origin,
            &game.entry(origin)?.record.author,
            &decision.record,
        ));
    }
    Ok(reply)
}
