//! What buttons do, where that is too long for a button's id.

use rusqlite::params;

use super::{Result, Rows};

const KEPT_PER_GAME: u32 = 1_000;

impl Rows<'_> {
    pub fn draft(self, digest: &str) -> Result<Option<String>> {
        let sql = "SELECT body FROM drafts WHERE game = ? AND digest = ?";
        self.store.first(sql, params![self.game, digest], |row| row.get(0))
    }

    pub fn keep_draft(self, digest: &str, body: &str) -> Result<()> {
        let sql = "INSERT OR REPLACE INTO drafts VALUES (?, ?, ?)";
        self.store.run(sql, params![self.game, digest, body])?;
        let sql = "DELETE FROM drafts WHERE rowid IN
                   (SELECT rowid FROM drafts WHERE game = ? ORDER BY rowid DESC LIMIT -1 OFFSET ?)";
        self.store.run(sql, [self.game, KEPT_PER_GAME])
    }

    /// Those that act for a character, or that target it.
    pub fn drop_drafts_of(self, id: u32, name: &str) -> Result<()> {
        let sql = "DELETE FROM drafts WHERE game = ?
                   AND (body ->> '$[1].for' = ? OR instr(lower(body ->> '$[1].target'), lower(?)))";
        self.store.run(sql, params![self.game, id.to_string(), name])
    }
}
