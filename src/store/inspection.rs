//! Telling whether a database is ours, whole and sound, without changing it.

use std::fs;
use std::path::{Path, PathBuf};

use rusqlite::{Connection, OpenFlags};

use super::file::{FileError, MIGRATIONS};
use super::wal;

const APPLICATION_ID: u32 = u32::from_be_bytes(*b"Entr");
const SMALLEST_PAGE: u64 = 512;
/// SQLite keeps the page at this offset for its locks, and never writes it.
const LOCK_OFFSET: u64 = 1 << 30;
/// A file this small is read whole in the time that a start can spare.
const ALWAYS_READ_WHOLE: u64 = 4 << 20;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Depth {
    /// What takes no longer as the database grows.
    Cheap,
    Full,
}

/// Gives the database's format version.
pub fn inspect(path: &Path, depth: Depth) -> Result<usize, FileError> {
    // SQLite takes a file of one byte or none for a new database, and deletes the log beside it.
    let length = fs::metadata(path)?.len();
    if (1..SMALLEST_PAGE).contains(&length) || (length == 0 && has_log(path)) {
        return Err(FileError::CutShort);
    }
    let connection = read_only(path)?;
    // One snapshot keeps a running bot from moving pages out of the log while they are counted.
    connection.execute_batch("BEGIN")?;
    let number = |sql| connection.query_row(sql, [], |row| row.get::<_, u32>(0));
    let empty = number("SELECT count(*) FROM sqlite_schema")? == 0;
    let version = number("PRAGMA user_version")? as usize;
    let (pages, page_size) = (number("PRAGMA page_count")?, number("PRAGMA page_size")?.into());
    if !empty && number("PRAGMA application_id")? != APPLICATION_ID {
        return Err(FileError::Foreign);
    } else if version > MIGRATIONS.len() {
        return Err(FileError::Newer);
    } else if length > 0 && !has_every_page(path, pages, page_size)? {
        return Err(FileError::CutShort);
    }
    if depth == Depth::Cheap && u64::from(pages) * page_size > ALWAYS_READ_WHOLE {
        read_a_row_of_each_table(&connection)?;
    } else if number("SELECT quick_check = 'ok' FROM pragma_quick_check LIMIT 1")? == 0 {
        return Err(FileError::Corrupt);
    }
    Ok(version)
}

/// SQLite reads what is missing as zeros. After a crash the file may rightly be short, but then
/// the log holds each page that it lacks. The first page is written before there is a log.
fn has_every_page(path: &Path, pages: u32, page_size: u64) -> Result<bool, FileError> {
    let in_log = wal::committed_pages(&companion(&path.canonicalize()?, "-wal"))?;
    let in_file = u32::try_from(fs::metadata(path)?.len() / page_size).unwrap_or(u32::MAX);
    let is_for_locks = |page| u64::from(page) == LOCK_OFFSET / page_size + 1;
    let mut lacking = (in_file..pages).map(|before| before + 1);
    Ok(in_file > 0 && lacking.all(|page| in_log.contains(&page) || is_for_locks(page)))
}

fn read_a_row_of_each_table(connection: &Connection) -> rusqlite::Result<()> {
    let sql = r#"SELECT format('SELECT * FROM "%w" LIMIT 1', name) FROM sqlite_schema
                 WHERE type = 'table'"#;
    for query in connection.prepare(sql)?.query_map([], |row| row.get::<_, String>(0))? {
        connection.prepare(&query?)?.exists([])?;
    }
    Ok(())
}

/// Whether a write-ahead log with anything in it lies beside this name.
pub fn has_log(path: &Path) -> bool {
    let path = path.canonicalize().unwrap_or_else(|_| path.to_owned());
    fs::metadata(companion(&path, "-wal")).is_ok_and(|log| log.len() > 0)
}

/// The file whose name is the database's with this ending.
pub fn companion(path: &Path, ending: &str) -> PathBuf {
    let mut name = path.as_os_str().to_owned();
    name.push(ending);
    name.into()
}

pub fn read_only(path: &Path) -> rusqlite::Result<Connection> {
    let connection = Connection::open_with_flags(path, OpenFlags::SQLITE_OPEN_READ_ONLY)?;
    forbid_temporary_files(&connection)?;
    Ok(connection)
}

/// SQLite would put them in a system folder, which may be shared or unencrypted.
pub fn forbid_temporary_files(connection: &Connection) -> rusqlite::Result<()> {
    connection.pragma_update(None, "temp_store", "MEMORY")
}
