//! Entreat runs the magic of Marvel Super Heroes (FASERIP) and Amber Diceless, as a Discord bot.
//!
//! [`main`] is the binary. A [`Session`] is the same game with a line in and a [`Response`] out.

mod actions;
mod catalogue;
mod cli;
mod commands;
mod compact;
mod config;
mod discord;
mod engine;
mod game;
mod invocation;
mod keyword;
mod limits;
mod migrate;
mod name;
mod refusal;
mod request;
mod rules;
mod sheet;
mod store;
mod terminal;
#[cfg(test)]
mod testing;
mod text;
mod view;

pub use cli::main;
pub use terminal::{Response, Session};
