//! A server's games, and the channels bound to them.

use rusqlite::params;

use super::{Error, Result, Rows, Store};

pub type GameId = u32;

/// The tables in which one game can have too many rows to delete at once, with the key of each.
const LARGE_TABLES: [(&str, &str); 4] = [
    ("entries", "number"),
    ("documents", "path"),
    ("drafts", "digest"),
    ("former_characters", "id"),
];

#[derive(Clone, Debug)]
pub struct GameRow {
    pub id: GameId,
    pub name: String,
}

/// The games of one server, and the only way to reach them.
#[derive(Clone, Copy)]
pub struct Server<'a> {
    pub(super) store: &'a Store,
    pub(super) id: &'a str,
}

impl Store {
    pub fn server<'a>(&'a self, id: &'a str) -> Server<'a> {
        Server { store: self, id }
    }

    /// Removes up to so many rows of a deleted game, and last the game. False if there is none.
    pub(super) fn sweep_deleted(&self, most: u32) -> Result<bool> {
        let sql = "SELECT game FROM deleted_games LIMIT 1";
        let Some(game) = self.first(sql, [], |row| row.get::<_, GameId>(0))? else {
            return Ok(false);
        };
        for (table, key) in LARGE_TABLES {
            let sql = format!(
                "DELETE FROM {table} WHERE game = ?1 AND {key} IN
                 (SELECT {key} FROM {table} WHERE game = ?1 LIMIT ?2)"
            );
            if self.connection.prepare_cached(&sql)?.execute([game, most])? > 0 {
                return Ok(true);
            }
        }
        self.run("DELETE FROM games WHERE id = ?", [game]).map(|()| true)
    }
}

impl<'a> Server<'a> {
    /// Oldest first.
    pub fn games(self) -> Result<Vec<GameRow>> {
        let sql = "SELECT id, name FROM games
                   WHERE server = ? AND id NOT IN deleted_games ORDER BY id";
        self.store.all(sql, [self.id], |row| Ok(GameRow { id: row.get(0)?, name: row.get(1)? }))
    }

    pub fn rows(self, game: &GameRow) -> Rows<'a> {
        Rows { store: self.store, game: game.id }
    }

    pub fn create_game(self, name: &str) -> Result<GameRow> {
        let sql = "INSERT INTO games (server, name) VALUES (?, ?) RETURNING id";
        let id = self.store.first(sql, [self.id, name], |row| row.get(0))?;
        Ok(GameRow { id: id.ok_or(Error::Unreadable)?, name: name.to_owned() })
    }

    /// Puts a game out of reach at once, and leaves its rows to the sweep.
    pub fn delete_game(self, game: GameId) -> Result<()> {
        let sql = "INSERT OR IGNORE INTO deleted_games
                   SELECT id FROM games WHERE server = ? AND id = ?";
        self.store.run(sql, params![self.id, game])?;
        let sql = "DELETE FROM bindings WHERE server = ? AND game = ?";
        self.store.run(sql, params![self.id, game])?;
        self.store.note_erasure()
    }

    pub fn bound_to(self, channel: &str) -> Result<Option<GameId>> {
        let sql = "SELECT game FROM bindings WHERE server = ? AND channel = ?";
        self.store.first(sql, [self.id, channel], |row| row.get(0))
    }

    pub fn bind(self, channel: &str, game: GameId) -> Result<()> {
        let sql = "INSERT OR REPLACE INTO bindings (server, channel, game) VALUES (?, ?, ?)";
        self.store.run(sql, params![self.id, channel, game])
    }
}

impl Rows<'_> {
    pub fn channels(self) -> Result<Vec<String>> {
        self.store.all("SELECT channel FROM bindings WHERE game = ?", [self.game], |row| row.get(0))
    }

    pub fn new_character_id(self) -> Result<u32> {
        let sql = "UPDATE games SET last_character = last_character + 1 WHERE id = ?
                   RETURNING last_character";
        self.store.first(sql, [self.game], |row| row.get(0))?.ok_or(Error::Unreadable)
    }

    /// Keeps the ids up to this one from being given out.
    pub fn reserve_character_ids(self, last: u32) -> Result<()> {
        let sql = "UPDATE games SET last_character = max(last_character, ?) WHERE id = ?";
        self.store.run(sql, params![last, self.game])
    }

    pub fn note_former_character(self, id: u32, player: &str, name: &str) -> Result<()> {
        let sql = "INSERT OR REPLACE INTO former_characters VALUES (?, ?, ?, ?)";
        self.store.run(sql, params![self.game, id, player, name])
    }

    /// Gives the id and name of each, and keeps no trace of them.
    pub fn take_former_characters(self, player: &str) -> Result<Vec<(u32, String)>> {
        let sql = "DELETE FROM former_characters WHERE game = ? AND player = ? RETURNING id, name";
        self.store.all(sql, params![self.game, player], |row| Ok((row.get(0)?, row.get(1)?)))
    }
}
