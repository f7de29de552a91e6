//! `/log`: what has happened, and what still waits.

use super::undo::UNDO;
use crate::{
    commands::{
        Access, Args, Command,
        casting::secret,
        common::ENTRY,
        marvel::present::repost,
        option::{Opt, flag, name, number},
        sources,
    },
    game::{Character, Deed, Entry, Game},
    name::{Match, Name},
    refusal::Result,
    view::{
        Card, Control, Pressed, Reply,
        text::{bold, prose, struck},
    },
};

const ABOUT: Opt<Name> =
    name("character", "Only what involves this character", sources::characters);
const WAITING: Opt<bool> = flag("waiting", "Post the open decisions again");
/// Set by the button that turns the page.
const BEFORE: Opt<u32> = number("before", "", 1, u32::MAX as i64);
const PAGE: usize = 15;
/// Each is a message of its own.
const WAITING_AT_ONCE: usize = 4;

pub static LOG: Command = Command {
    name: "log",
    about: "See what has happened, newest first",
    example: "/log waiting:true",
    access: Access::Anyone,
    options: &[ABOUT.spec, WAITING.spec, ENTRY.spec],
    run: log,
};

fn log(game: &mut Game<'_>, args: &Args<'_>) -> Result<Reply> {
    let about =
        args.get(ABOUT)?.map(|typed| game.find_character(&typed, Match::Part)).transpose()?;
    let before = args.get(BEFORE)?.unwrap_or(u32::MAX);
    if let Some(number) = args.get(ENTRY)? {
        return one(game, &game.entry(number)?);
    } else if args.is(WAITING)? {
        return waiting(game, args, about.as_ref(), before);
    }
    let entries = visible(game, about.as_ref(), before)?;
    let page = &entries[..entries.len().min(PAGE)];
    let older = entries.get(PAGE).map(|next| {
        Control::button("Older", args.invocation.clone().with(BEFORE, next.number + 1))
    });
    let newest = args
        .has(BEFORE)
        .then(|| Control::button("Newest", args.invocation.clone().without(BEFORE)));
    let heading = if page.is_empty() {
        "Nothing is in the log yet. Try `/start`."
    } else {
        "The log, newest first."
    };
    let card = Card::private(prose(heading)).lines(page.iter().map(|entry| line(game, entry)));
    let reply = Reply::from(card.controls(older.into_iter().chain(newest)));
    Ok(if args.has(BEFORE) { reply.pressed(Pressed::IsReplaced) } else { reply })
}

fn line(game: &Game<'_>, entry: &Entry) -> String {
    let (number, text) = (bold(format!("#{}", entry.number)), entry.line_for(&game.audience()));
    if entry.undone {
        format!("{number} {} (undone)", struck(text))
    } else {
        format!("{number} {text}")
    }
}

/// More than a page of what the speaker may see, unless the log ends first.
fn visible(game: &Game<'_>, about: Option<&Character>, mut before: u32) -> Result<Vec<Entry>> {
    let audience = game.audience();
    let shows = |entry: &Entry| match about {
        _ if entry.is_open_to(&audience) => true,
        // That an entry touched a character may be the very thing that it hides.
        Some(about) if !audience.plays(about) || entry.record.invocation.command() == UNDO.name => {
            !entry.record.hidden && entry.line_for(&audience).contains(about.name.as_str())
        }
        Some(_) => !entry.record.hidden,
        None => !entry.record.hidden || entry.record.table_line.is_some(),
    };
    let mut shown = Vec::new();
    while shown.len() <= PAGE {
        let entries = game.entries_before(before, PAGE as u32 + 1, about.map(|about| about.id))?;
        let Some(last) = entries.last() else { break };
        before = last.number;
        shown.extend(entries.into_iter().filter(shows));
    }
    Ok(shown)
}

/// A cast in full for its author and the GMs, and otherwise the entry's line.
fn one(game: &Game<'_>, entry: &Entry) -> Result<Reply> {
    let origin = game.entry(entry.parent.unwrap_or(entry.number))?;
    let shown =
        matches!(game.deed(entry.number)?, Some(Deed::Marvel(_) | Deed::Amber(_) | Deed::Feat(_)));
    if shown && !entry.undone && origin.is_open_to(&game.audience()) {
        return secret::look(game, origin.number);
    }
    Ok(Card::private(line(game, entry)).into())
}

fn waiting(
    game: &Game<'_>,
    args: &Args<'_>,
    about: Option<&Character>,
    before: u32,
) -> Result<Reply> {
    let mut reply = Reply::default();
    for decision in game.decisions()?.iter().rev().filter(|decision| decision.origin < before) {
        let (origin, record) = (decision.origin, &decision.record);
        let involved = |about: &Character| record.parties().any(|party| party.id == about.id);
        if about.is_some_and(|about| !involved(about) || (record.cast.secret && !game.is_gm())) {
            continue;
        }
        let mut cards = repost(game, origin, &game.entry(origin)?.record.author, record);
        if !cards.is_empty() && reply.cards.len() >= WAITING_AT_ONCE {
            let more = args.invocation.clone().with(BEFORE, origin + 1);
            return Ok(reply.and(Card::private("More decisions wait.").button("Older", more)));
        }
        cards.iter_mut().for_each(|card| card.footer.push(format!("Log #{origin}")));
        reply.cards.extend(cards);
    }
    Ok(if reply.cards.is_empty() { Card::private("No decision is waiting.").into() } else { reply })
}
