//! The list of features, and finding the feature that a command or a press belongs to.

use super::help::Help;
use crate::amber::casting::Sorcery;
use crate::amber::crafting::Crafting;
use crate::amber::places::Places;
use crate::amber::sheet::AmberSheets;
use crate::base::Keyword;
use crate::game::{Character, Game, Result, TimePassed};
use crate::marvel::campaign::Campaign;
use crate::marvel::feats::Feats;
use crate::marvel::fight::Fights;
use crate::marvel::foes::Foes;
use crate::marvel::magic::Magic;
use crate::marvel::sheet::MarvelSheets;
use crate::marvel::uses::Uses;
use crate::play::{Episodes, Feature};
use crate::table::Table;
use crate::table::characters::Characters;
use crate::table::doors::Doors;
use crate::ui::{Access, Chapter, Command};

/// Help lists the commands of each chapter in this order.
pub static FEATURES: &[&dyn Feature] = &[
    &Doors,
    &Characters,
    &Magic,
    &Feats,
    &Fights,
    &Foes,
    &Campaign,
    &MarvelSheets,
    &Uses,
    &Crafting,
    &AmberSheets,
    &Sorcery,
    &Table,
    &Places,
    &Episodes,
    &Help,
];

/// What Discord shows beside each command that has subcommands.
pub const GROUPS: &[(&str, &str)] = &[
    ("character", "Make, change and look at characters"),
    ("character create", "Make a character"),
    ("character edit", "Change a character"),
    ("spell", "Keep a character's spells"),
    ("power", "Marvel: Use and keep powers, weapons and talents"),
    ("fight", "Marvel: Run a fight"),
    ("encounter", "GM: Marvel: Keep fights ready for later"),
    ("karma", "Marvel: Award Karma, pool it, and see where it went"),
    ("effect", "What lasts on a character or a place"),
    ("item", "Keep a Marvel character's magic items, or a sorcerer's mana items and racks"),
    ("time", "The game's clock"),
    ("being", "Marvel: The beings that mages call on"),
    ("place", "Shadows, dimensions and other places"),
    ("game", "This server's games and their rules"),
];

pub fn commands_in(chapter: Chapter) -> impl Iterator<Item = &'static Command> {
    let lists = FEATURES.iter().flat_map(|feature| feature.commands());
    lists.filter(move |(own, _)| *own == chapter).flat_map(|(_, commands)| commands.iter().copied())
}

pub fn slash_commands() -> impl Iterator<Item = &'static Command> {
    Chapter::ALL.iter().copied().flat_map(commands_in)
}

pub fn find(name: &str) -> Option<&'static Command> {
    slash_commands().find(|command| command.name == name)
}

/// What Discord shows beside a command: "GM: Marvel: Start a fight".
pub fn description(command: &Command) -> String {
    let declares_it = |feature: &&&dyn Feature| {
        feature.commands().iter().flat_map(|(_, all)| *all).any(|it| it.name == command.name)
    };
    let system = FEATURES.iter().find(declares_it).and_then(|feature| feature.system());
    let about = command.about.strip_prefix("GM: ");
    let gm = if about.is_some() || matches!(command.access, Access::Gm(_)) { "GM: " } else { "" };
    let system = system.map(|system| format!("{}: ", system.title())).unwrap_or_default();
    format!("{gm}{system}{}", about.unwrap_or(command.about))
}

pub fn pass_time(
    game: &mut Game<'_>,
    everyone: &[Character],
    passed: &mut TimePassed,
) -> Result<()> {
    FEATURES.iter().try_for_each(|feature| feature.pass_time(game, everyone, passed))
}
