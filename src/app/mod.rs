//! The engine, and the list of features that it serves.

mod dispatch;
mod engine;
pub mod features;
pub mod help;
#[cfg(test)]
mod reference;
mod refusals;
mod request;
mod suggest;

pub use engine::{Engine, Handled, apology};
pub use features::{FEATURES, GROUPS, commands_in, description, find, slash_commands};
pub use refusals::AppRefusal;
pub use request::{Input, Request};
