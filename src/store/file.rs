//! The database file: opening it safely, migrating it and copying it.

use std::{
    fs::{self, File, TryLockError},
    io,
    path::{Path, PathBuf},
    time::Duration,
};

use rusqlite::{Connection, ErrorCode, OpenFlags, TransactionBehavior, config::DbConfig};
use rusqlite_migration::{M, Migrations};

use super::{Store, scrub::Scrubbing};

const MIGRATIONS: &[M<'static>] = &[M::up(include_str!("../../migrations/01-games.sql"))];
const APPLICATION_ID: u32 = u32::from_be_bytes(*b"Entr");
/// Short, so that a locked database is reported well within Discord's three seconds.
const LOCK_WAIT: Duration = Duration::from_millis(400);

#[derive(Debug, thiserror::Error)]
pub enum FileError {
    #[error("another Entreat is using it. Stop that one first, or give this one its own database")]
    InUse,
    #[error("it is damaged, and was left as it is. Move it aside and put a backup in its place")]
    Corrupt,
    #[error("it belongs to another program, and was left as it is. Name another file")]
    Foreign,
    #[error("a newer Entreat wrote it, and it was left as it is. Upgrade, or restore a backup")]
    Newer,
    #[error("there is already a file at {0}. Name a new one")]
    Exists(PathBuf),
    #[error("{0}. Check that the folder exists, has room, and may be written by this user")]
    Unusable(String),
}

impl From<io::Error> for FileError {
    fn from(error: io::Error) -> Self {
        Self::Unusable(error.to_string())
    }
}

impl From<rusqlite::Error> for FileError {
    fn from(error: rusqlite::Error) -> Self {
        match error.sqlite_error_code() {
            Some(ErrorCode::NotADatabase | ErrorCode::DatabaseCorrupt) => Self::Corrupt,
            _ => Self::Unusable(error.to_string()),
        }
    }
}

impl Store {
    /// Creates or migrates the file, and keeps any other Entreat out of it.
    pub fn open(path: &Path) -> Result<Self, FileError> {
        Self::open_with(path, MIGRATIONS)
    }

    fn open_with(path: &Path, migrations: &'static [M<'static>]) -> Result<Self, FileError> {
        // SQLite would open a file that it cannot write, and fail at the first command.
        File::options().create(true).append(true).open(path)?;
        let path = &path.canonicalize()?;
        let lock = File::create(sibling(path, "lock"))?;
        lock.try_lock().map_err(|error| match error {
            TryLockError::WouldBlock => FileError::InUse,
            TryLockError::Error(error) => error.into(),
        })?;
        let version = inspect(path)?;
        if (1..migrations.len()).contains(&version) {
            copy(path, &sibling(path, &format!("before-v{}", migrations.len())))?;
        }
        let connection = Connection::open(path)?;
        connection.execute_batch("PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL")?;
        Self::prepare(connection, migrations, Some(lock))
    }

    pub fn in_memory() -> Result<Self, FileError> {
        Self::prepare(Connection::open_in_memory()?, MIGRATIONS, None)
    }

    fn prepare(
        mut connection: Connection,
        migrations: &'static [M<'static>],
        lock: Option<File>,
    ) -> Result<Self, FileError> {
        connection.busy_timeout(LOCK_WAIT)?;
        connection.set_prepared_statement_cache_capacity(64);
        // Otherwise a statement with a bound LIMIT is compiled afresh each time it runs.
        connection.set_db_config(DbConfig::SQLITE_DBCONFIG_ENABLE_QPSG, true)?;
        connection.set_transaction_behavior(TransactionBehavior::Immediate);
        connection.execute_batch(
            "PRAGMA foreign_keys = ON; PRAGMA secure_delete = ON; PRAGMA temp_store = MEMORY",
        )?;
        let migrated = Migrations::from_slice(migrations).to_latest(&mut connection);
        migrated.map_err(|error| FileError::Unusable(error.to_string()))?;
        Ok(Self { connection, scrubbing: Scrubbing::default(), _lock: lock })
    }
}

/// Whether the bot could use a database here, and if so whether there is one already.
pub fn check(path: &Path) -> Result<bool, FileError> {
    let probe = sibling(path, "probe");
    File::create(&probe)?;
    fs::remove_file(probe)?;
    if path.exists() {
        File::options().append(true).open(path)?;
        inspect(path)?;
    }
    Ok(path.exists())
}

/// Checks a database without changing it, and gives its format version.
fn inspect(path: &Path) -> Result<usize, FileError> {
    let connection = read_only(path)?;
    let number = |sql| connection.query_row(sql, [], |row| row.get::<_, u32>(0));
    let empty = number("SELECT count(*) FROM sqlite_schema")? == 0;
    let version = number("PRAGMA user_version")? as usize;
    if version > MIGRATIONS.len() {
        Err(FileError::Newer)
    } else if !empty && number("PRAGMA application_id")? != APPLICATION_ID {
        Err(FileError::Foreign)
    } else if number("SELECT quick_check = 'ok' FROM pragma_quick_check LIMIT 1")? == 0 {
        Err(FileError::Corrupt)
    } else {
        Ok(version)
    }
}

/// Copies a database as it stands at one moment, even while the bot writes to it.
pub fn back_up(path: &Path, destination: &Path) -> Result<(), FileError> {
    if destination.exists() {
        return Err(FileError::Exists(destination.to_owned()));
    }
    inspect(path)?;
    copy(path, destination)
}

/// The copy takes its name only when it is whole.
fn copy(path: &Path, destination: &Path) -> Result<(), FileError> {
    let partial = std::path::absolute(sibling(destination, "partial"))?;
    File::create(&partial)?;
    if let Err(error) = read_only(path)?.execute("VACUUM INTO ?", [partial.to_string_lossy()]) {
        fs::remove_file(&partial)?;
        return Err(error.into());
    }
    File::options().append(true).open(&partial)?.sync_all()?;
    Ok(fs::rename(partial, destination)?)
}

fn read_only(path: &Path) -> rusqlite::Result<Connection> {
    Connection::open_with_flags(path, OpenFlags::SQLITE_OPEN_READ_ONLY)
}

fn sibling(path: &Path, extension: &str) -> PathBuf {
    path.with_added_extension(extension)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_copy_is_made_before_a_migration() {
        const NEXT: &[M<'static>] =
            &[M::up(include_str!("../../migrations/01-games.sql")), M::up("DELETE FROM games")];
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("entreat.db");
        Store::open(&path).unwrap().server("s").create_game("Main").unwrap();
        assert!(Store::open_with(&path, NEXT).unwrap().server("s").games().unwrap().is_empty());
        let copy = Store::open(&sibling(&path, "before-v2")).unwrap();
        assert_eq!(copy.server("s").games().unwrap().len(), 1);
        assert!(matches!(Store::open(&path), Err(FileError::Newer)));
    }
}
