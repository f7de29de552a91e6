//! `/game`: several games on one server, and moving one as a file.

use super::settings::GM;
use crate::base::{Match, Miss, Name, channel, count, few, limits, member, prose, series, wrapped};
use crate::game::{ELSEWHERE, Game, Result, Settings, refuse};
use crate::marvel::sheet::reader::unfenced;
use crate::play::view::episode;
use crate::play::{Episode, TablePress};
use crate::store::GameRow;
use crate::table::export::{Exported, WholeGame};
use crate::table::{GamePress, TableRefusal, suggestions};
use crate::ui::{
    Access, Args, Card, Command, Control, File, FileKind, Opt, Pressed, Reply, Shape, file,
    mention, name, new_name,
};

const NEW_NAME: Opt<Name> = new_name("The new game's name");
const NAME: Opt<Name> = name("name", "The game", suggestions::games);
const CHANNEL: Opt<String> =
    mention("channel", "A channel or a forum, if not this channel", Shape::Channel);
const FILE: Opt<String> = file(
    "A file from /game export",
    FileKind {
        most_bytes: limits::GAME_FILE_BYTES,
        parse: |text| Ok(Box::new(WholeGame::read(unfenced(text))?)),
    },
);

pub static CREATE: Command = Command {
    name: "game create",
    about: "GM: Start another game, played in this channel",
    example: "/game create name:Tuesday",
    access: Access::Anyone,
    options: &[NEW_NAME.required(), GM.spec],
    run: create,
};

pub static BIND: Command = Command {
    name: "game bind",
    about: "GM: Play a game in this channel, or in another, such as a forum",
    example: "/game bind name:Tuesday",
    access: Access::Anyone,
    options: &[NAME.required(), CHANNEL.spec],
    run: bind,
};

pub static LIST: Command = Command {
    name: "game list",
    about: "List this server's games and their channels",
    example: "/game list",
    access: Access::Anyone,
    options: &[],
    run: list,
};

pub static DELETE: Command = Command {
    name: "game delete",
    about: "GM: Delete a game for good",
    example: "/game delete name:Tuesday",
    access: Access::Anyone,
    options: &[NAME.required()],
    run: delete,
};

pub static EXPORT: Command = Command {
    name: "game export",
    about: "Get this whole game as a file",
    example: "/game export",
    access: Access::Gm("export the game"),
    options: &[],
    run: export,
};

pub static IMPORT: Command = Command {
    name: "game import",
    about: "GM: Make a new game from an export, played in this channel",
    example: "/game import file:main-entreat.json",
    access: Access::Anyone,
    options: &[FILE.required(), NEW_NAME.spec],
    run: import,
};

fn check_may_create(game: &Game<'_>) -> Result<()> {
    if game.speaker.manages_server || game.is_gm_anywhere()? {
        return Ok(());
    }
    refuse(TableRefusal::MayNotMakeAGame)
}

fn create(game: &mut Game<'_>, args: &Args<'_>) -> Result<Reply> {
    check_may_create(game)?;
    let (name, gm) =
        (args.need(NEW_NAME)?, args.get(GM)?.unwrap_or_else(|| game.speaker.member.clone()));
    game.create_game(&name)?;
    let line = format!("This channel now plays a new game, {name}, with {} as GM.", member(&gm));
    game.save_settings(Settings { gm: Some(gm), ..Settings::default() })?;
    Ok(Card::public(line).into())
}

fn switch(game: &mut Game<'_>, args: &Args<'_>, how: Match) -> Result<()> {
    let typed = args.need(NAME)?;
    let named: Vec<(Name, GameRow)> =
        game.games().iter().map(|row| (Name::clipped(&row.name), row.clone())).collect();
    let (_, row) = Miss::find("name", &typed, named, |(name, _)| name, how)
        .map_err(|miss| TableRefusal::UnknownGame { miss })?;
    game.switch_to(row)
}

fn bind(game: &mut Game<'_>, args: &Args<'_>) -> Result<Reply> {
    switch(game, args, Match::Part)?;
    if !game.speaker.manages_server {
        game.require_gm("bind that game to a channel")?;
    }
    let other = args.get(CHANNEL)?.filter(|id| *id != game.venue.channel);
    game.bind(other.as_ref().unwrap_or(&game.venue.channel))?;
    let place = other.as_deref().map_or("This channel".to_owned(), channel);
    Ok(Card::public(format!("{place} now plays {}.", game.name())).into())
}

fn list(game: &mut Game<'_>, _: &Args<'_>) -> Result<Reply> {
    let mut card = Card::private(format!("This channel plays {}.", game.name())).title("Games");
    for row in game.games() {
        let place = |id: String| {
            if id == ELSEWHERE {
                "every channel not bound to another".to_owned()
            } else {
                channel(&id)
            }
        };
        let places: Vec<_> = game.channels_of(row)?.into_iter().map(place).collect();
        let nowhere = places.is_empty().then(|| prose("In no channel. Try `/game bind`."));
        card = card.section(&row.name, wrapped(&places).chain(nowhere));
    }
    Ok(card.into())
}

fn delete(game: &mut Game<'_>, args: &Args<'_>) -> Result<Reply> {
    switch(game, args, Match::Whole)?;
    game.require_gm("delete that game")?;
    let name = game.name();
    let line =
        format!("Delete {name}, with all its characters and its log? This cannot be undone.");
    let card = Card::private(line).lines([prose("`/game export` in its channel keeps a copy.")]);
    Ok(card.controls([Control::button("Confirm", GamePress::DeleteGame).irreversible()]).into())
}

/// Deletes the current game, which is the game stored in the button's id.
pub fn confirm_delete(game: &mut Game<'_>) -> Result<Reply> {
    game.require_gm("delete that game")?;
    let name = game.name();
    game.delete()?;
    Ok(Reply::from(Card::public(format!("The game {name} is deleted.")))
        .pressed(Pressed::LosesControls))
}

fn export(game: &mut Game<'_>, _: &Args<'_>) -> Result<Reply> {
    let Exported { file, dropped, left_out, fault } = WholeGame::export(game)?;
    let next = match fault {
        None => prose("`/game import` reads it."),
        Some(fault) => format!("It must be mended by hand before an import: {fault}."),
    };
    let mut notices = Vec::new();
    if !left_out.is_empty() {
        notices.push(format!("To fit Discord's limit, it leaves out {}.", series(left_out, "and")));
    }
    if !dropped.is_empty() {
        let entries: Vec<_> = dropped.iter().map(|number| format!("#{number}")).collect();
        notices.push(format!(
            "It could not take what waits in {}. {}",
            few(&entries),
            prose("Settle that with `/log waiting:true`, and export again.")
        ));
    }
    let card = Card::private(format!("Here is {}, secrets and all. {next}", game.name()));
    Ok(card.lines(notices).file(File::json(&game.name(), &file)?).into())
}

fn import(game: &mut Game<'_>, args: &Args<'_>) -> Result<Reply> {
    check_may_create(game)?;
    let file = match args.file::<WholeGame>() {
        Some(Ok(file)) => file,
        Some(Err(why)) => {
            return refuse(TableRefusal::UnreadableGame { why: why.clone() });
        }
        None => return refuse(TableRefusal::NoFile { example: args.example() }),
    };
    let taken = |name: &Name| game.games().iter().any(|row| Name::clipped(&row.name).is(name));
    let name = args.get(NEW_NAME)?.unwrap_or_else(|| file.game.name.or_numbered(taken));
    game.create_game(&name)?;
    let decisions = file.import(game, line_for_the_log)?;
    let characters = count(file.game.characters.len(), "character");
    // The file holds the GM's secrets, and a public reply would show it to everyone.
    let own = match decisions.len() {
        0 => Card::private(format!("{name} is imported, with {characters}.")),
        waiting => Card::private(format!(
            "{name} is imported, with {characters} and {}.",
            count(waiting, "waiting decision")
        ))
        .button("Post what waits", TablePress::Log { about: None, before: None, waiting: true }),
    };
    let line =
        format!("This channel now plays {name}, with {} as GM.", member(&game.speaker.member));
    Ok(Reply::from(own).and([Card::public(line)]))
}

/// The log line for an imported decision: the public line only, as its author may be a player.
fn line_for_the_log(game: &Game<'_>, decision: &Episode) -> String {
    let public = episode::repost(game, decision).into_iter().find(|card| !card.private);
    public.map_or_else(|| "A secret decision came with the game.".to_owned(), |card| card.line)
}
