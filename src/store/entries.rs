//! A game's journal.

use rusqlite::{Row, params};

use super::{Result, Rows};

/// How many of a game's latest entries keep what it takes to undo them.
const UNDOABLE: u32 = 1_000;
/// Older footprints go in runs, so that most commits touch no old page.
const TRIMMED_AT_ONCE: u32 = 100;

pub struct EntryRow {
    pub number: u32,
    pub parent: Option<u32>,
    pub undone: bool,
    pub characters: Vec<u32>,
    pub record: String,
}

pub struct NewEntry<'a> {
    pub row: EntryRow,
    pub interaction: Option<&'a str>,
    pub outcome: Option<String>,
    pub footprint: Option<String>,
}

macro_rules! select {
    ($rest:literal) => {
        concat!(
            "SELECT number, parent, undone, characters, record FROM entries WHERE game = ?1 ",
            $rest
        )
    };
}

fn entry(row: &Row<'_>) -> rusqlite::Result<EntryRow> {
    let characters = row.get_ref(3)?.as_str()?.split(',').filter_map(|id| id.parse().ok());
    Ok(EntryRow {
        number: row.get(0)?,
        parent: row.get(1)?,
        undone: row.get(2)?,
        characters: characters.collect(),
        record: row.get(4)?,
    })
}

fn id_list(ids: &[u32]) -> String {
    ids.iter().fold(",".to_owned(), |list, id| format!("{list}{id},"))
}

impl Rows<'_> {
    pub fn last_number(self) -> Result<u32> {
        let sql = "SELECT number FROM entries WHERE game = ? ORDER BY number DESC LIMIT 1";
        Ok(self.store.first(sql, [self.game], |row| row.get(0))?.unwrap_or(0))
    }

    pub fn append(self, new: NewEntry<'_>) -> Result<()> {
        let NewEntry { row: EntryRow { number, parent, characters, record, .. }, .. } = &new;
        self.store.run(
            "INSERT INTO entries (game, number, interaction, parent, characters, record, outcome, footprint)
             VALUES (?, ?, ?, ?, ?, ?, ?, ?)",
            params![self.game, number, new.interaction, parent, id_list(characters), record, new.outcome, new.footprint],
        )?;
        if *number > UNDOABLE && number % TRIMMED_AT_ONCE == 0 {
            let sql = "UPDATE entries SET footprint = NULL WHERE game = ?1 AND number BETWEEN ?2 - ?3 AND ?2";
            self.store.run(sql, [self.game, number - UNDOABLE, TRIMMED_AT_ONCE])?;
        }
        Ok(())
    }

    pub fn entry(self, number: u32) -> Result<Option<EntryRow>> {
        self.store.first(select!("AND number = ?2"), [self.game, number], entry)
    }

    /// Up to `most` entries below a number, newest first.
    pub fn entries_before(
        self,
        number: u32,
        most: u32,
        character: Option<u32>,
    ) -> Result<Vec<EntryRow>> {
        let sql =
            select!("AND number < ?2 AND instr(characters, ?3) ORDER BY number DESC LIMIT ?4");
        self.store.all(sql, params![self.game, number, id_list(character.as_slice()), most], entry)
    }

    /// The entries that follow on from one and still stand, oldest first.
    pub fn children(self, parent: u32) -> Result<Vec<EntryRow>> {
        let sql = select!("AND parent = ?2 AND NOT undone ORDER BY +number");
        self.store.all(sql, [self.game, parent], entry)
    }

    pub fn outcome(self, number: u32) -> Result<Option<String>> {
        let sql = "SELECT outcome FROM entries WHERE game = ? AND number = ?";
        Ok(self.store.first(sql, [self.game, number], |row| row.get(0))?.flatten())
    }

    pub fn footprint(self, number: u32) -> Result<Option<String>> {
        let sql = "SELECT footprint FROM entries WHERE game = ? AND number = ?";
        Ok(self.store.first(sql, [self.game, number], |row| row.get(0))?.flatten())
    }

    /// The later entries that still stand and have a footprint, newest first.
    pub fn standing_after(self, number: u32) -> Result<Vec<EntryRow>> {
        let sql =
            select!("AND number > ?2 AND NOT undone AND footprint NOTNULL ORDER BY number DESC");
        self.store.all(sql, [self.game, number], entry)
    }

    pub fn strike_out(self, number: u32) -> Result<()> {
        let sql = "UPDATE entries SET undone = 1, footprint = NULL WHERE game = ? AND number = ?";
        self.store.run(sql, [self.game, number])
    }

    pub fn blank(self, number: u32, record: &str, footprint: Option<String>) -> Result<()> {
        let sql = "UPDATE entries SET record = ?, footprint = ?, outcome = NULL WHERE game = ? AND number = ?";
        self.store.run(sql, params![record, footprint, self.game, number])
    }
}
