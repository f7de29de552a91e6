//! Rendering outcomes as cards. A view that may hide something takes an `Audience`.

pub mod amber;
mod buttons;
pub mod campaign;
mod card;
mod control;
pub mod dossier;
pub mod effects;
pub mod episode;
pub mod fight;
mod file;
pub mod import;
pub mod marvel;
pub mod pages;
pub mod pending;
mod press;
mod reply;
pub mod time;
pub mod universal_table;

pub use card::{Card, Section, rgb};
pub use control::{Control, Field, Form, Menu, MenuItem};
pub use file::File;
pub use press::{Filled, Pages, PanelMenu, Payload, Plan, Press, read_control_id};
pub use reply::{Pressed, Reply, Standing, Update};
