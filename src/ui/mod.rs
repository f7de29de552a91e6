//! Cards, controls, panels and paging, and how a command is declared.

mod card;
mod command;
mod control;
mod file;
mod option;
pub mod pages;
pub mod paging;
mod panel;
mod press;
mod refusals;
mod reply;
mod upload;

pub use card::{Card, Section, rgb};
pub use command::{Access, Args, Chapter, Command, Commands, SAY};
pub use control::{Button, Control, Field, Form, Menu, MenuItem, Tone};
pub use file::{Contents, File};
pub use option::{
    Opt, Shape, Spec, Suggested, Suggestion, character, choice, file, flag, list, mention, name,
    new_name, number, one_of, parsed, text, words,
};
pub use panel::{Choice, Fields, Panel, Seen};
pub(crate) use press::presses;
pub use press::{Filled, Pages, Payload, Press, Redraw, Wrapper, read_control_id};
pub use refusals::InputRefusal;
pub use reply::{Pressed, Reply, SlowWork, Standing, Update};
pub use upload::{FileKind, Upload};
