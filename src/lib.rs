//! Entreat runs the magic of Marvel Super Heroes (FASERIP) and Amber Diceless, as a Discord bot.
//!
//! [`main`] is the binary. A [`Session`] is the same game with a line in and a [`Response`] out.

mod catalogue;
mod cli;
mod commands;
mod config;
mod discord;
mod engine;
mod game;
mod keyword;
mod limits;
mod name;
mod refusal;
mod request;
mod rules;
mod sheet;
mod store;
mod terminal;
#[cfg(test)]
mod testing;
mod view;

pub use cli::main;
pub use terminal::{Response, Session};
