//! Every command, declared once. Registration, the terminal, autocomplete and help all read this.
//!
//! A button, a menu or a form holds an [`Invocation`] too, of a slash command or of one of the
//! [`PRESSES`], which cannot be typed.

mod amber;
mod casting;
mod common;
mod help;
mod marvel;
mod option;
mod paging;
mod sheets;
mod sources;
mod suggest;
mod table;

pub use option::{Args, Shape, Spec};
pub use paging::{PAGE, fit};
pub use suggest::{Suggestion, suggest};

use crate::{
    game::Game,
    refusal::{Result, refuse},
    request::{Invocation, Options},
    sheet::{FileKind, Upload},
    view::{Reply, text::prose},
};

type Handler = fn(&mut Game<'_>, &Args<'_>) -> Result<Reply>;

pub struct Command {
    /// With its group, as in "spell add".
    pub name: &'static str,
    pub about: &'static str,
    pub example: &'static str,
    pub access: Access,
    pub options: &'static [Spec],
    run: Handler,
}

#[derive(Clone, Copy)]
pub enum Access {
    /// The handler checks whatever depends on the options.
    Anyone,
    /// The words complete "Only a GM can".
    Gm(&'static str),
}

/// The slash commands, under the headings that help gives them.
pub static CHAPTERS: &[(&str, &[&Command])] = &[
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
        "Characters",
        &[
            &sheets::start::START,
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
        "Spells and items",
        &[
            &marvel::spell::ADD,
            &marvel::spell::EDIT,
            &amber::craft::CRAFT,
            &sheets::spells::REMOVE,
            &marvel::sustain::END,
            &sheets::spells::LIST,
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
            &amber::place::SET,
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
            &table::log::LOG,
            &table::undo::UNDO,
            &help::HELP,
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
    ("item", "Keep an Amber character's mana items"),
    ("time", "The game's clock"),
    ("being", "The beings that mages call on"),
    ("place", "Amber's places"),
    ("game", "This server's games and their rules"),
];

static PRESSES: &[&Command] = &[
    &casting::panel::PANEL,
    &casting::again::AGAIN,
    &casting::secret::PEEK,
    &casting::secret::REVEAL,
    &marvel::settle::SETTLE,
    &marvel::sustain::SUSTAIN,
    &marvel::attack::HIT,
    &marvel::attack::DAMAGE,
    &marvel::amend::AMEND,
    &marvel::being::ASSIGN,
    &amber::ruling::OVERRULE,
    &amber::ruling::BEND,
    #[cfg(test)]
    &Command::press("panic", Access::Anyone, |game, _| {
        game.activate("someone", 1)?;
        panic!("a fault after a write")
    }),
];

impl Command {
    const fn press(name: &'static str, access: Access, run: Handler) -> Self {
        Self { name, about: "", example: "", access, options: &[], run }
    }

    /// An invocation with no options yet.
    pub fn call(&self) -> Invocation {
        Invocation(self.name.to_owned(), Options::new())
    }

    pub fn option(&self, name: &str) -> Option<&Spec> {
        self.options.iter().find(|spec| spec.name == name)
    }

    /// The option that takes a file, and the kind of file.
    pub fn file(&self) -> Option<(&'static str, FileKind)> {
        self.options.iter().find_map(|spec| match spec.shape {
            Shape::File(kind) => Some((spec.name, kind)),
            _ => None,
        })
    }
}

pub fn slash_commands() -> impl Iterator<Item = &'static Command> {
    CHAPTERS.iter().flat_map(|(_, commands)| commands.iter().copied())
}

pub fn find(name: &str) -> Option<&'static Command> {
    slash_commands().chain(PRESSES.iter().copied()).find(|command| command.name == name)
}

/// A handler may call this too. The journal keeps the innermost invocation.
pub fn run(game: &mut Game<'_>, invocation: &Invocation, upload: Option<&Upload>) -> Result<Reply> {
    let Some(command) = find(invocation.command()) else {
        return refuse("There is no such command.", prose("See `/help`."));
    };
    if let Access::Gm(deed) = command.access {
        game.require_gm(deed)?;
    }
    game.note.invocation = invocation.clone();
    (command.run)(game, &Args { command, invocation, upload })
}
