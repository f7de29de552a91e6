//! Outcomes in words. Each view takes its audience, so that hiding is decided here alone.

pub mod amber;
mod card;
pub mod marvel;
pub mod pages;
pub mod text;
pub mod universal_table;
pub mod words;

pub use card::{
    Card, Choice, Control, Field, File, Form, Menu, Ping, Pressed, Reply, Section, rgb,
};
