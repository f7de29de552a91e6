//! An entry of the journal.

use serde::{Deserialize, Serialize};

use super::rules::{CharacterId, Rolled, Who};
use super::{Audience, Member};
use crate::base::{Options, is_default};
use crate::store::EntryRow;

/// The version of the entries that this release writes.
pub const ENTRY_VERSION: u32 = 2;

/// The names that an entry used, which suggestions then offer first.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Used {
    #[serde(default, skip_serializing_if = "is_default")]
    pub targets: Vec<Who>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub names: Options,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Record {
    #[serde(rename = "v")]
    pub version: u32,
    /// The time in Unix seconds, if it is known.
    #[serde(default, skip_serializing_if = "is_default")]
    pub at: Option<u64>,
    pub author: Member,
    /// The channel or thread in which it was made. With None, it is open to every channel.
    #[serde(default, skip_serializing_if = "is_default")]
    pub channel: Option<String>,
    /// The line that the author saw.
    pub line: String,
    /// The line that the table saw, if it saw another.
    #[serde(default, skip_serializing_if = "is_default")]
    pub table_line: Option<String>,
    /// The table saw nothing of it, or only a stub.
    #[serde(default, skip_serializing_if = "is_default")]
    pub hidden: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    pub used: Used,
    #[serde(default, skip_serializing_if = "is_default")]
    pub dice: Rolled,
    #[serde(default, skip_serializing_if = "is_default")]
    pub needs_gm: bool,
    /// The entry cannot be undone.
    #[serde(rename = "lasting", default, skip_serializing_if = "is_default")]
    pub irreversible: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    pub is_undo: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    pub replaces: Vec<u32>,
    /// How many of the entries that follow are its insets.
    #[serde(default, skip_serializing_if = "is_default")]
    pub insets: u32,
    /// It was erased, or cannot be read.
    #[serde(default, skip_serializing_if = "is_default")]
    pub blank: bool,
    /// These three are as in the [`Note`](super::Note) of its request.
    #[serde(default, skip_serializing_if = "is_default")]
    pub unseen: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    pub note: Option<String>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub details: Option<String>,
    /// What the character said.
    #[serde(default, skip_serializing_if = "is_default")]
    pub say: Option<String>,
}

impl Record {
    pub fn decode(json: &str) -> Option<Self> {
        serde_json::from_str::<Self>(json).ok().filter(|record| record.version == ENTRY_VERSION)
    }

    /// Whether the table saw it, or a stub of it.
    pub fn is_seen(&self) -> bool {
        !self.hidden || self.table_line.is_some()
    }

    /// A record that says only why there is no more to it.
    pub(super) fn blank(why: &str) -> Self {
        Self {
            version: ENTRY_VERSION,
            line: why.into(),
            irreversible: true,
            blank: true,
            ..Self::default()
        }
    }
}

#[derive(Clone, Debug)]
pub struct Entry {
    pub number: u32,
    pub parent: Option<u32>,
    pub undone: bool,
    pub characters: Vec<CharacterId>,
    pub record: Record,
}

impl Entry {
    /// What stands for the line of an entry that may not be read.
    pub const PRIVATE: &'static str = "A private change.";

    pub(super) fn read(row: EntryRow) -> Self {
        let EntryRow { number, parent, undone, characters, record } = row;
        let record =
            Record::decode(&record).unwrap_or_else(|| Record::blank("This entry cannot be read."));
        Self { number, parent, undone, characters, record }
    }

    pub fn insets(&self) -> std::ops::RangeInclusive<u32> {
        self.number + 1..=self.number + self.record.insets
    }

    /// Whether an audience may see all of it.
    pub fn is_open_to(&self, audience: &Audience) -> bool {
        audience.is_gm_or(&self.record.author)
    }

    pub fn stands(&self) -> bool {
        !self.undone && !self.record.blank
    }

    /// The line that the table saw, where the entry was made.
    pub fn table_line(&self) -> &str {
        match &self.record.table_line {
            Some(line) => line,
            None if self.record.hidden => Self::PRIVATE,
            None => &self.record.line,
        }
    }
}

pub(super) fn read_all(rows: Vec<EntryRow>) -> Vec<Entry> {
    rows.into_iter().map(Entry::read).collect()
}
