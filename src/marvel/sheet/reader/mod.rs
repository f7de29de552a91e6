//! Parses the character sheets that users upload or paste.
//!
//! Text is stripped of markup (`rows`), classified (`lines`), and read section by section
//! (`stat_block`). JSON and roster rows are read by `record`. Both paths fill a `draft`.

mod ability;
mod behaviour;
#[cfg(test)]
mod behaviour_tests;
mod brackets;
mod columns;
mod doubts;
mod draft;
mod fence;
mod foreign;
mod found_rank;
mod heading;
mod leftovers;
mod lines;
mod listing;
mod lists;
mod literal;
mod names;
mod outline;
mod record;
mod rows;
mod run_together;
mod shorthand;
mod stat_block;
mod statement;
mod stats;
mod table;
mod tokens;
mod vocabulary;

pub use doubts::{Assumed, Doubts, Several, Unread};
pub use fence::unfenced;
pub use foreign::is_of_amber;

use serde::{Deserialize, Serialize};

use crate::base::{Name, Portrait, is_default};
use crate::game::Sheet;
use crate::marvel::rules::character::Power;
use crate::marvel::rules::magic::{Contact, Spell};

/// One character, as parsed from a sheet.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct ParsedSheet {
    /// An Amber sheet that lacks the three magical attributes, so its player must fill them in.
    #[serde(default, skip_serializing_if = "is_default")]
    pub is_unfinished: bool,
    pub name: Option<Name>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub portrait: Option<Portrait>,
    pub sheet: Box<dyn Sheet>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub spells: Vec<Spell>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub contacts: Vec<Contact>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub powers: Vec<Power>,
    /// Equipment, weaknesses and the like.
    #[serde(default, skip_serializing_if = "is_default")]
    pub notes: Vec<String>,
    /// The file is the bot's own export, so nothing was guessed.
    #[serde(default, skip_serializing_if = "is_default")]
    pub exported: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    pub doubts: Doubts,
}

impl ParsedSheet {
    pub fn of(sheet: Box<dyn Sheet>) -> Self {
        let (spells, contacts, powers, notes, doubts) = Default::default();
        Self {
            is_unfinished: false,
            name: None,
            portrait: None,
            sheet,
            spells,
            contacts,
            powers,
            notes,
            exported: false,
            doubts,
        }
    }
}

/// Parses a sheet in any format into one character or a roster. The error is user-facing text.
pub fn read(text: &str) -> Result<Vec<ParsedSheet>, String> {
    foreign::check(text)?;
    let json = unfenced(text);
    let start = json.strip_prefix('[').map_or(json, str::trim_start);
    // Two braces open a wiki's template.
    if start.starts_with('{') && !start.starts_with("{{") {
        record::read_json(json, fence::lines_above(text))
    } else {
        stat_block::read(text)
    }
}

#[cfg(test)]
mod tests;
