//! An index of the entries that a recap reports, and of where each evening begins.

use super::entry::read_all;
use super::{Entry, Game, Result};
use crate::base::{Keyword, keywords};
use crate::store::{self, Reader};

keywords! {
    Highlight {
        /// The first public entry after a gap of [`GAP_SECONDS`].
        Evening = "evening",
        Fight = "fight",
        Karma = "karma",
        Contact = "contact",
        /// A player changed a sheet.
        Sheet = "sheet",
        /// An Amber spell changed an effect, or moved its caster.
        Sorcery = "sorcery",
        Note = "note",
        /// A GM answered a question that a spell or a power asked.
        Answer = "answer",
/// An Amber cast that the table was not told of.
SecretCast = "secret-cast", Hanging = "hanging",
    }
}

pub const GAP_SECONDS: u64 = 6 * 60 * 60;
const PAGE: u32 = 50;

impl Game<'_> {
    /// Indexes a new entry. A hidden entry never begins an evening, or a recap would reveal it.
    pub(super) fn highlight(&self, number: u32, is_seen: bool) -> Result<()> {
        let is_long_ago = |at| self.now.saturating_sub(at) >= GAP_SECONDS;
        let begins_an_evening = is_seen && self.last_seen_before(number)?.is_none_or(is_long_ago);
        let is_play = self.is_play() || self.note.is_quota_exempt;
        let edits_a_sheet = !self.is_gm() && !is_play && !self.edited_sheets().is_empty();
        let own = self.note.highlight.or(edits_a_sheet.then_some(Highlight::Sheet));
        for kind in own
            .into_iter()
            .chain(self.note.for_the_gm)
            .chain(begins_an_evening.then_some(Highlight::Evening))
        {
            self.rows.highlight(kind.word(), number)?;
        }
        Ok(())
    }

    /// The time of the last entry before `number` that the table saw.
    fn last_seen_before(&self, number: u32) -> Result<Option<u64>> {
        for earlier in (1..number).rev() {
            let Some(entry) = self.rows.entry(earlier)?.map(Entry::read) else { break };
            if entry.record.is_seen() {
                return Ok(entry.record.at);
            }
        }
        Ok(None)
    }

    /// The first entry of the last evening that began before entry `number`.
    pub fn evening_before(&self, number: u32) -> Result<Option<u32>> {
        Ok(self.rows.highlights(Highlight::Evening.word(), number, 1)?.pop())
    }

    /// The entries of a kind, newest first, read lazily.
    pub fn highlights(&self, kind: Highlight) -> impl Iterator<Item = Result<Entry>> {
        let (mut before, mut page) = (u32::MAX, Vec::new().into_iter());
        std::iter::from_fn(move || {
            if page.len() == 0 {
                match self.rows.highlights(kind.word(), before, PAGE) {
                    Ok(numbers) => page = numbers.into_iter(),
                    Err(error) => return Some(Err(error.into())),
                }
            }
            before = page.next()?;
            Some(self.entry(before))
        })
    }

    /// The whole journal. For a database on disk, reading is deferred to another thread.
    pub fn archive(&self) -> Result<Archive> {
        Ok(match self.rows.reader() {
            Some(reader) => Archive::OnDisk(reader),
            None => Archive::Copied(self.entries_before(u32::MAX, u32::MAX, None)?),
        })
    }
}

#[derive(Clone, Debug)]
pub enum Archive {
    OnDisk(Reader),
    Copied(Vec<Entry>),
}

impl Archive {
    /// Passes each entry to `take`, newest first, until `take` returns false.
    pub fn read_back(&self, mut take: impl FnMut(&Entry) -> bool) -> store::Result<()> {
        match self {
            Self::Copied(entries) => {
                entries.iter().all(take);
                Ok(())
            }
            Self::OnDisk(reader) => reader.read(|rows| {
                let mut before = u32::MAX;
                loop {
                    let page = read_all(rows.entries_before(before, 20 * PAGE, None)?);
                    match page.last() {
                        Some(last) if page.iter().all(&mut take) => before = last.number,
                        _ => return Ok(()),
                    }
                }
            }),
        }
    }
}
