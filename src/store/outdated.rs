//! The games that have yet to be migrated, and the writes that only a migration makes.

use rusqlite::params;

use super::entries::id_list;
use super::{EntryRow, Result, Rows, Server};

impl<'a> Server<'a> {
    /// Each one's rows, and the format that they are in.
    pub fn outdated_games(self) -> Result<Vec<(Rows<'a>, u32)>> {
        let sql = "SELECT id, format FROM games JOIN outdated_games ON game = id
                   WHERE server = ? AND id NOT IN deleted_games";
        let games = self.store.all(sql, [self.id], |row| Ok((row.get(0)?, row.get(1)?)))?;
        Ok(games.into_iter().map(|(game, it)| (Rows { store: self.store, game }, it)).collect())
    }
}

impl Rows<'_> {
    pub fn mark_migrated(self) -> Result<()> {
        self.store.run("DELETE FROM outdated_games WHERE game = ?", [self.game])
    }

    pub fn rewrite_entry(self, row: &EntryRow, outcome: Option<&str>) -> Result<()> {
        let sql = "UPDATE entries SET characters = ?, record = ?, outcome = ?
                   WHERE game = ? AND number = ?";
        let characters = id_list(&row.characters);
        self.store.run(sql, params![characters, row.record, outcome, self.game, row.number])
    }
}
