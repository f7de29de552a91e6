//! A kill at any moment of a migration loses nothing.
//!
//! SQLite appends every write to its `-wal` file, so a kill leaves a prefix of that file.

use std::fs;
use std::path::Path;

use entreat::Session;
use rusqlite::Connection;
use rusqlite::types::Value;

use super::{copy_of, folder_with};
use crate::support::ok;

const WAL_HEADER_BYTES: usize = 32;
/// A page and its header.
const FRAME_BYTES: usize = 4096 + 24;

/// Migrates the schema, and then the game.
fn migrated(folder: &Path) -> Session {
    let mut session = Session::open(&folder.join("entreat.db"), Some(1)).unwrap();
    ok(&mut session, "/log");
    session
}

fn rows(folder: &Path) -> Vec<Vec<Value>> {
    let database = Connection::open(folder.join("entreat.db")).unwrap();
    let mut all = Vec::new();
    for table in ["sqlite_schema", "games", "documents", "entries", "drafts"] {
        let mut query = database.prepare(&format!("SELECT * FROM {table} ORDER BY 1, 2")).unwrap();
        let width = query.column_count();
        let rows = query.query_map([], |row| (0..width).map(|at| row.get(at)).collect()).unwrap();
        all.extend(rows.map(Result::unwrap));
    }
    all
}

#[test]
fn a_migration_that_is_killed_after_any_write_ends_the_same_at_the_next_start() {
    let whole = copy_of("v1/effects.db");
    let before = rows(whole.path());
    let _still_open = migrated(whole.path());
    let [database, wal] =
        ["entreat.db", "entreat.db-wal"].map(|name| fs::read(whole.path().join(name)).unwrap());
    let wanted = rows(whole.path());
    assert!(wanted != before && wal.len() > 10 * FRAME_BYTES);

    // Each cut falls in the middle of a frame.
    for written in (WAL_HEADER_BYTES + FRAME_BYTES / 2..wal.len()).step_by(FRAME_BYTES) {
        let killed = folder_with(&database);
        fs::write(killed.path().join("entreat.db-wal"), &wal[..written]).unwrap();
        let _session = migrated(killed.path());
        assert!(rows(killed.path()) == wanted, "killed after {written} bytes");
    }
}
