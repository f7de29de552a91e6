//! Getting erased text off the disk.
//!
//! SQLite overwrites a deleted row, but the write-ahead log still holds it, and so may the spare
//! room of a page that it was once moved from. Only rewriting the file clears that.

use std::{cell::Cell, time::Instant};

use super::{Result, Store};

/// Rewriting a larger file would keep every server waiting.
const LARGEST_REWRITE: i64 = 32 << 20;
/// After a scrub comes a rest so many times as long, so that nobody can keep the bot scrubbing.
const REST: u32 = 10;

#[derive(Default)]
pub struct Scrubbing {
    due: Cell<bool>,
    rests_until: Cell<Option<Instant>>,
}

impl Store {
    pub fn note_erasure(&self) {
        self.scrubbing.due.set(true);
    }

    /// Call it outside a transaction. What cannot be done now stays due.
    pub fn scrub(&self) {
        let Scrubbing { due, rests_until } = &self.scrubbing;
        let start = Instant::now();
        if !due.get() || rests_until.get().is_some_and(|end| start < end) {
            return;
        }
        match self.rewrite_and_checkpoint() {
            Ok(done) => due.set(!done),
            Err(error) => tracing::warn!(%error, "erased text is still on disk"),
        }
        rests_until.set(Some(Instant::now() + start.elapsed() * REST));
    }

    /// False if a reader, such as a backup, kept the log from being emptied.
    fn rewrite_and_checkpoint(&self) -> Result<bool> {
        let sql = "SELECT page_count * page_size FROM pragma_page_count, pragma_page_size";
        if self.first(sql, [], |row| row.get(0))? <= Some(LARGEST_REWRITE) {
            self.connection.pragma_update(None, "temp_store", "FILE")?;
            let rewritten = self.connection.execute_batch("VACUUM");
            self.connection.pragma_update(None, "temp_store", "MEMORY")?;
            rewritten?;
        }
        Ok(self.first("PRAGMA wal_checkpoint(TRUNCATE)", [], |row| row.get(0))? == Some(0))
    }
}
