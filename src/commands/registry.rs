//! Every slash command.

use super::command::{Access, Args, Chapters, Command};
use super::option::{Shape, Spec};
use super::upload::Upload;
use super::{amber, campaign, casting, fight, help, marvel, sheets, table};
use crate::game::Game;
use crate::invocation::Invocation;
use crate::name::clean;
use crate::refusal::{Result, refuse};
use crate::text::prose;
use crate::view::Reply;

/// The slash commands, under the headings that help gives them.
pub static CHAPTERS: Chapters = &[
    (
        "Casting",
        &[
            &casting::cast::CAST,
            &marvel::entreat::ENTREAT,
            &marvel::pick::PICK,
            &marvel::feat::FEAT,
            &casting::cast::ODDS,
            &sheets::drain::DRAIN,
            &marvel::contact::CONTACT,
        ],
    ),
    (
        "Fights",
        &[
            &fight::muster::START,
            &fight::muster::ADD,
            &fight::muster::REMOVE,
            &fight::round::SHOW,
            &fight::round::NEXT,
            &fight::round::END,
            &fight::attack::ATTACK,
            &fight::defend::DEFEND,
            &fight::moves::ACT,
            &table::effect::ADD,
            &table::effect::END,
            &table::effect::LIST,
        ],
    ),
    (
        "Between the fights",
        &[
            &campaign::call::CALL,
            &campaign::karma::AWARD,
            &campaign::karma::LOG,
            &campaign::advance::ADVANCE,
            &campaign::recap::NOTE,
            &campaign::recap::RECAP,
        ],
    ),
    (
        "Characters",
        &[
            &sheets::start::START,
            &campaign::roll_up::ROLL,
            &marvel::character::CREATE,
            &amber::character::CREATE,
            &marvel::character::EDIT,
            &amber::character::EDIT,
            &sheets::character::SHOW,
            &sheets::character::USE,
            &sheets::character::LIST,
            &sheets::character::DELETE,
            &sheets::import::IMPORT,
            &sheets::character::EXPORT,
            &sheets::adjust::ADJUST,
        ],
    ),
    (
        "Spells, powers and items",
        &[
            &marvel::spell::ADD,
            &marvel::spell::EDIT,
            &amber::craft::CRAFT,
            &amber::recipes::SHOW,
            &amber::recipes::SHARE,
            &sheets::spells::REMOVE,
            &sheets::spells::END,
            &sheets::spells::LIST,
            &marvel::power::ADD,
            &marvel::power::EDIT,
            &marvel::power::REMOVE,
            &marvel::power::LIST,
            &amber::item::ADD,
            &amber::item::REMOVE,
        ],
    ),
    (
        "The world",
        &[
            &table::time::ADVANCE,
            &table::time::DAY,
            &table::time::SHOW,
            &marvel::being::ADD,
            &marvel::being::REMOVE,
            &marvel::being::ROLL,
            &marvel::being::LIST,
            &campaign::watch::WATCH,
            &amber::place::SET,
            &amber::place::REMOVE,
            &amber::place::LIST,
            &amber::place::GO,
        ],
    ),
    (
        "The table",
        &[
            &table::settings::SET,
            &table::settings::SHOW,
            &table::games::CREATE,
            &table::games::BIND,
            &table::games::LIST,
            &table::games::DELETE,
            &table::games::EXPORT,
            &table::games::IMPORT,
            &table::repair::REPAIR,
            &table::log::LOG,
            &table::undo::UNDO,
            &HELP,
            &marvel::table::TABLE,
            &table::forget::FORGET,
        ],
    ),
];

/// What Discord shows beside each command that has subcommands.
pub const GROUPS: &[(&str, &str)] = &[
    ("character", "Make, change and look at characters"),
    ("character create", "Make a character"),
    ("character edit", "Change a character"),
    ("spell", "Keep a character's spells"),
    ("power", "Keep a Marvel character's powers, weapons and talents"),
    ("fight", "Run a Marvel fight"),
    ("karma", "Award Karma, and see where it went"),
    ("effect", "What lasts on a character or a place"),
    ("item", "Keep an Amber character's mana items and racks"),
    ("time", "The game's clock"),
    ("being", "The beings that mages call on"),
    ("place", "Amber's places"),
    ("game", "This server's games and their rules"),
];

/// Declared here because it needs [`CHAPTERS`].
static HELP: Command = Command {
    name: "help",
    about: "What to do first, each command, and each rule",
    example: "/help topic:dimensional",
    access: Access::Anyone,
    options: &[help::TOPIC.spec],
    run: |game, args| help::help(game, args, CHAPTERS),
};

pub fn slash_commands() -> impl Iterator<Item = &'static Command> {
    CHAPTERS.iter().flat_map(|(_, commands)| commands.iter().copied())
}

pub fn find(name: &str) -> Option<&'static Command> {
    slash_commands().find(|command| command.name == name)
}

pub fn run(game: &mut Game<'_>, invocation: &Invocation, upload: Option<&Upload>) -> Result<Reply> {
    let Some(command) = find(invocation.command()) else {
        return refuse("There is no such command.", prose("See `/help`."));
    };
    if let Access::Gm(what) = command.access {
        game.require_gm(what)?;
    }
    let suggested = |spec: &&Spec| matches!(spec.shape, Shape::Suggested(_));
    let typed = |spec: &Spec| Some((spec.name.to_owned(), clean(invocation.option(spec.name)?)));
    game.note.used.names = command.options.iter().filter(suggested).filter_map(typed).collect();
    (command.run)(game, &Args::new(command, invocation, upload))
}
