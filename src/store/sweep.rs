//! Getting what was erased off the disk, in slices so short that nobody is kept waiting.
//!
//! A request only marks what it erases. The sweep then deletes or blanks the rows, and SQLite
//! overwrites them. The write-ahead log still holds them, and so may the spare room of a page that
//! they were once moved from, so last the file is scrubbed: rewritten, and its log emptied.

use std::cell::Cell;
use std::time::{Duration, Instant};

use super::file::LOCK_WAIT;
use super::{Result, Store};

/// Few, for one entry can hold hundreds of kilobytes.
const ROWS_A_STEP: u32 = 20;
/// A slice is one commit. It ends after so many steps or so much time, whichever comes first.
const STEPS_A_SLICE: u32 = 50;
const SLICE: Duration = Duration::from_millis(10);
/// A rewrite cannot be sliced, and that of a larger file would keep every server waiting.
const LARGEST_REWRITE: i64 = 16 << 20;
/// After a rewrite comes a rest so many times as long, so that nobody can keep the bot rewriting.
const REST: u32 = 10;
/// The pause after a slice that a fault or another program got in the way of.
const RETRY: Duration = Duration::from_secs(5);

/// It starts at the first, for the last run may have left work undone.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Stage {
    #[default]
    Rows,
    Rewrite,
    EmptyLog,
    Done,
}

#[derive(Default)]
pub struct Sweep {
    stage: Cell<Stage>,
    retry_at: Cell<Option<Instant>>,
    rewrite_at: Cell<Option<Instant>>,
}

impl Store {
    /// Call it in the transaction that marks something as erased.
    pub(super) fn note_erasure(&self) -> Result<()> {
        self.sweep.stage.set(Stage::Rows);
        self.run("INSERT OR IGNORE INTO unscrubbed VALUES (1)", [])
    }

    /// How long it is until [`Store::sweep`] has work to do, if it has any left.
    pub fn sweep_due_in(&self) -> Option<Duration> {
        let Sweep { stage, retry_at, rewrite_at } = &self.sweep;
        let due = match stage.get() {
            Stage::Done => return None,
            Stage::Rewrite => retry_at.get().max(rewrite_at.get()),
            Stage::Rows | Stage::EmptyLog => retry_at.get(),
        };
        Some(due.map_or(Duration::ZERO, |due| due.saturating_duration_since(Instant::now())))
    }

    /// Does one slice, if one is due. Call it outside a transaction.
    pub fn sweep(&self) {
        if self.sweep_due_in() == Some(Duration::ZERO) {
            self.sweep_now();
        }
    }

    /// Does one slice with no regard for rests, and says whether another can follow at once.
    pub fn sweep_now(&self) -> bool {
        if self.sweep.stage.get() == Stage::Done {
            return false;
        }
        let advanced = self.without_waiting(Self::advance).unwrap_or_else(|error| {
            self.abandon();
            tracing::warn!(%error, "erased text is still on disk");
            false
        });
        self.sweep.retry_at.set((!advanced).then(|| Instant::now() + RETRY));
        advanced && self.sweep.stage.get() != Stage::Done
    }

    /// While the sweep waited for another program's lock, every request would wait for the sweep.
    fn without_waiting(&self, work: fn(&Self) -> Result<bool>) -> Result<bool> {
        self.connection.busy_timeout(Duration::ZERO)?;
        let result = work(self);
        self.connection.busy_timeout(LOCK_WAIT)?;
        result
    }

    /// False if a reader, such as a backup, kept the log from being emptied.
    fn advance(&self) -> Result<bool> {
        let next = match self.sweep.stage.get() {
            Stage::Rows if !self.is_unscrubbed()? => Stage::Done,
            Stage::Rows if self.erase_some_rows()? => Stage::Rows,
            Stage::Rows => Stage::Rewrite,
            Stage::Rewrite => self.rewrite().map(|()| Stage::EmptyLog)?,
            Stage::EmptyLog if !self.empty_log()? => return Ok(false),
            Stage::EmptyLog => self.run("DELETE FROM unscrubbed", []).map(|()| Stage::Done)?,
            Stage::Done => Stage::Done,
        };
        self.sweep.stage.set(next);
        Ok(true)
    }

    fn is_unscrubbed(&self) -> Result<bool> {
        Ok(self.first("SELECT 1 FROM unscrubbed", [], |_| Ok(()))?.is_some())
    }

    /// Says whether more may be left.
    fn erase_some_rows(&self) -> Result<bool> {
        let (start, mut more) = (Instant::now(), true);
        self.begin()?;
        for _ in 0..STEPS_A_SLICE {
            more = self.sweep_deleted(ROWS_A_STEP)? || self.sweep_forgotten(ROWS_A_STEP)?;
            if !more || start.elapsed() >= SLICE {
                break;
            }
        }
        self.commit().map(|()| more)
    }

    fn rewrite(&self) -> Result<()> {
        let sql = "SELECT page_count * page_size FROM pragma_page_count, pragma_page_size";
        if self.first(sql, [], |row| row.get(0))? > Some(LARGEST_REWRITE) {
            return Ok(());
        }
        let start = Instant::now();
        // The copy that VACUUM works on is in memory, as are all of SQLite's temporary files.
        let rewritten = self.connection.execute_batch("VACUUM");
        self.sweep.rewrite_at.set(Some(Instant::now() + start.elapsed() * REST));
        Ok(rewritten?)
    }

    fn empty_log(&self) -> Result<bool> {
        Ok(self.first("PRAGMA wal_checkpoint(TRUNCATE)", [], |row| row.get(0))? == Some(0))
    }
}
