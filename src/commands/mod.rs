//! Names, options and help: each command is declared once, and turns what is typed into an action.
//!
//! Registration, the terminal, autocomplete and help all read the declarations.

mod amber;
mod campaign;
mod casting;
mod command;
mod common;
mod fight;
mod help;
mod marvel;
mod option;
mod paging;
mod panel;
mod presses;
#[cfg(test)]
mod reference;
mod registry;
mod sheets;
mod sources;
mod suggest;
mod table;
mod upload;

pub use amber::craft::sketch;
pub use campaign::locked::hold_for_approval;
pub use casting::cast::action as cast_action;
pub use casting::panel::value_of as target_value;
pub use command::{Args, Command};
pub use fight::card::refresh as refresh_fight_card;
pub use option::{Shape, Spec};
pub use paging::fit;
pub use presses::press;
pub use registry::{GROUPS, find, run, slash_commands};
pub use sources::Suggestion;
pub use suggest::suggest;
pub use upload::{FileKind, Upload};
