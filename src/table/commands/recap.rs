//! `/recap` and `/note`.

use crate::base::{member, text};
use crate::game::{Audience, Game, Highlight, Result, refuse};
use crate::marvel::campaign::commands::watch;
use crate::play::SECRET;
use crate::table::view::log_file::LogFile;
use crate::table::view::recap;
use crate::table::{GamePress, Recap, Since, TableRefusal};
use crate::ui::{
    Access, Args, Card, Command, Control, File, Opt, Pressed, Reply, flag, number, text,
};

const SINCE: Opt<u32> = number("since", "Start at this number from the log", 1, u32::MAX as i64);
const DAYS: Opt<u64> = number("days", "Go back so many real days", 1, 100_000);
const FILE: Opt<bool> = flag("file", "Attach the whole log as Markdown");
const TEXT: Opt<String> = text("text", "What to remember");

pub static RECAP: Command = Command {
    name: "recap",
    about: "Tell the last evening, and how things stand now",
    example: "/recap",
    access: Access::Anyone,
    options: &[SINCE.spec, DAYS.spec, FILE.spec],
    run: run_recap,
};

pub static NOTE: Command = Command {
    name: "note",
    about: "Put a line in the log and the recap",
    example: "/note text:The amulet is in the museum",
    access: Access::Anyone,
    options: &[TEXT.required(), SECRET.spec],
    run: |game, args| {
        let (text, secret) = (args.need(TEXT)?, args.is(SECRET)?);
        let card = Card::public(format!(
            "{} notes{}: {text}",
            member(&game.speaker.member),
            if secret { " in secret" } else { "" }
        ));
        (game.note.text, game.note.highlight, game.note.unseen) =
            (Some(text), Some(Highlight::Note), secret);
        Ok(card.private_if(secret).into())
    },
};

fn run_recap(game: &mut Game<'_>, args: &Args<'_>) -> Result<Reply> {
    let since = match (args.get(SINCE)?, args.get(DAYS)?) {
        (Some(_), Some(_)) => {
            return refuse(TableRefusal::TwoStarts);
        }
        (Some(number), None) => Since::Entry(game.visible_entry(number)?.number),
        (None, Some(days)) => Since::Time(game.now.saturating_sub(days * 24 * 60 * 60)),
        (None, None) => Since::evening_before(game, u32::MAX)?,
    };
    let mut reply = show(game, since, false)?;
    if args.is(FILE)? {
        reply.cards[0].files.push(File::new(
            "log.md",
            LogFile { game: game.name(), archive: game.archive()?, viewer: game.viewer()? },
        ));
    }
    Ok(reply)
}

/// Each section shows only its latest lines, unless `whole` is set.
pub fn show(game: &Game<'_>, since: Since, whole: bool) -> Result<Reply> {
    let mut reply = recap_for(game, since, game.audience(), whole)?;
    let earlier = match since {
        Since::Entry(number) | Since::Evening(number) => game.evening_before(number)?,
        Since::Time(_) => None,
    };
    let earlier = earlier.map(|number| {
        Control::button("Earlier", GamePress::Recap { since: Since::Evening(number), whole })
    });
    let is_cut =
        reply.cards[0].sections.iter().flat_map(|it| &it.lines).any(|line| line == recap::CUT);
    let rest = is_cut.then(|| Control::button("Show all", GamePress::Recap { since, whole: true }));
    let share = game.is_gm().then(|| Control::button("Share", GamePress::Share(since)).for_gm());
    reply.cards[0].controls.extend([rest, earlier, share].into_iter().flatten());
    Ok(reply)
}

pub fn share(game: &mut Game<'_>, since: Since) -> Result<Reply> {
    game.require_gm("share a recap")?;
    let mut reply = recap_for(game, since, Audience::Table, false)?;
    reply.cards[0].private = false;
    Ok(reply.pressed(Pressed::LosesControls))
}

fn recap_for(game: &Game<'_>, since: Since, audience: Audience, whole: bool) -> Result<Reply> {
    let start = match since {
        Since::Entry(1) => None,
        Since::Entry(number) => Some(format!("#{number}")),
        Since::Evening(number) => game.entry(number)?.record.at.map(text::time),
        Since::Time(at) => Some(text::time(at)),
    };
    let heading =
        start.map_or("The story so far.".to_owned(), |start| format!("The story since {start}."));
    let gathered = Recap::gather(game, since, audience)?;
    Ok(recap::reply(
        &gathered,
        heading,
        watch::report(game, &gathered.characters, &gathered.viewer.audience)?,
        whole,
    ))
}
