//! What buttons do, where that is too long for a button's id.

use rusqlite::params;

use super::entries::id_list;
use super::{Result, Rows};

const KEPT_PER_GAME: u32 = 1_000;

impl Rows<'_> {
    pub fn draft(self, digest: &str) -> Result<Option<String>> {
        let sql = "SELECT body FROM drafts WHERE game = ? AND digest = ?";
        self.store.first(sql, params![self.game, digest], |row| row.get(0))
    }

    /// Keeps each body under its digest, with the characters whose text it may hold.
    pub fn keep_drafts(self, drafts: &[(String, String)], characters: &[u32]) -> Result<()> {
        let sql = "INSERT OR REPLACE INTO drafts VALUES (?1, ?2, ?3, ?4,
                   (SELECT coalesce(max(serial), 0) + 1 FROM drafts WHERE game = ?1))";
        for (digest, body) in drafts {
            self.store.run(sql, params![self.game, digest, body, id_list(characters)])?;
        }
        let sql = "DELETE FROM drafts WHERE rowid IN
                   (SELECT rowid FROM drafts WHERE game = ? ORDER BY serial DESC LIMIT -1 OFFSET ?)";
        self.store.run(sql, [self.game, KEPT_PER_GAME])
    }

    /// Drops those that involve a character.
    pub fn drop_drafts_of(self, id: u32) -> Result<()> {
        let sql = "DELETE FROM drafts WHERE game = ? AND instr(characters, ?)";
        self.store.run(sql, params![self.game, id_list(&[id])])
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::store::Store;

    #[test]
    fn the_least_recently_kept_draft_is_dropped_whatever_the_rowids_are() {
        let store = Store::in_memory().unwrap();
        let server = store.server("s");
        let rows = server.rows(&server.create_game("Main").unwrap());
        let draft = |number: u32| (number.to_string(), String::new());
        rows.keep_drafts(&Vec::from_iter((0..KEPT_PER_GAME).map(draft)), &[]).unwrap();
        store.run("UPDATE drafts SET rowid = -rowid", []).unwrap();
        rows.keep_drafts(&[draft(0), draft(KEPT_PER_GAME)], &[]).unwrap();
        let is_kept = |digest| rows.draft(digest).unwrap().is_some();
        assert_eq!(["0", "1", "2", "999"].map(is_kept), [true, false, true, true]);
    }
}
