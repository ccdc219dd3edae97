//! The SQLite file in the user's cache folder, which all windows and the command line share. It is
//! only a cache: whatever goes wrong with it costs time, and never an answer.

mod queries;

pub use queries::Filed;

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicU32, Ordering};
use std::time::{Duration, Instant};

use etcetera::BaseStrategy;
use parking_lot::Mutex;
use rusqlite::{Connection, Error, ErrorCode, Result, TransactionBehavior};

use crate::recording::fingerprint;

const SCHEMA: &str = include_str!("schema.sql");
/// Raise it when an adapter comes to read logs differently within one release.
const READING: u32 = 2;
/// Writers hold the file for a few hundredths of a second.
const WRITE_PATIENCE: Duration = Duration::from_secs(3);
const RETURN_AFTER: Duration = Duration::from_secs(10);
/// Then whoever has the turn is taken to be suspended, and the work is done twice.
const TURN_PATIENCE: Duration = Duration::from_secs(20);

#[derive(Default)]
pub struct Index {
    open: Mutex<Option<Database>>,
    generation: AtomicU32,
}

struct Database {
    connection: Connection,
    /// Absent when it is in memory.
    file: Option<PathBuf>,
    /// It has been thrown away before, so the fault is the disk's.
    was_rebuilt: bool,
    /// When to go back to the file, which another process held for too long.
    return_at: Option<Instant>,
}

impl Index {
    /// Goes up whenever all that was filed has been lost.
    pub fn generation(&self) -> u32 {
        self.generation.load(Ordering::Relaxed)
    }

    /// With its size in bytes, as it will be once its journal is folded in.
    pub fn file(&self) -> Option<(PathBuf, u64)> {
        let size = "SELECT page_count * page_size FROM pragma_page_count, pragma_page_size";
        let bytes: i64 = self.with(|db| db.query_row(size, (), |row| row.get(0)));
        Some((self.open.lock().as_ref()?.file.clone()?, bytes as u64))
    }

    /// Waits until no other process is indexing. The system frees the lock of one that is killed.
    pub fn take_turn(&self) -> Option<File> {
        let file = self.open.lock().as_ref()?.file.clone()?;
        let (lock, start) = (File::create(file.with_extension("lock")).ok()?, Instant::now());
        while matches!(lock.try_lock(), Err(fs::TryLockError::WouldBlock))
            && start.elapsed() < TURN_PATIENCE
        {
            std::thread::sleep(Duration::from_millis(10));
        }
        Some(lock)
    }

    /// A damaged file is made anew. One that cannot be written gives way to a database in memory.
    fn with<T: Default>(&self, work: impl Fn(&mut Connection) -> Result<T>) -> T {
        let mut open = self.open.lock();
        if let Some(standby) = open.as_mut().filter(|open| open.is_due_back()) {
            match Database::if_free() {
                Some(database) => {
                    *standby = database;
                    self.generation.fetch_add(1, Ordering::Relaxed);
                }
                None => standby.return_at = Some(Instant::now() + RETURN_AFTER),
            }
        }
        for _ in 0..3 {
            let Some(database) = open.take().or_else(Database::in_cache_folder) else { break };
            let database = open.insert(database);
            let error = match work(&mut database.connection) {
                Ok(result) => return result,
                Err(error) => error,
            };
            let Some(Database { connection, file, was_rebuilt, .. }) = open.take() else { break };
            drop(connection);
            self.generation.fetch_add(1, Ordering::Relaxed);
            let file = file.filter(|_| is_damage(&error) && !was_rebuilt);
            *open = file
                .and_then(|file| Database::anew(&file).ok())
                .or_else(|| Database::in_memory(Some(&error)));
        }
        T::default()
    }
}

impl Database {
    fn in_cache_folder() -> Option<Self> {
        let opened = file().map(|file| {
            Self::at(&file)
                .or_else(|error| if is_damage(&error) { Self::anew(&file) } else { Err(error) })
        });
        match opened {
            Some(Ok(database)) => Some(database),
            refused => Self::in_memory(refused.and_then(Result::err).as_ref()),
        }
    }

    fn is_due_back(&self) -> bool {
        self.return_at.is_some_and(|time| time <= Instant::now())
    }

    /// The file, unless another process is writing to it.
    fn if_free() -> Option<Self> {
        let file = file()?;
        let probe = Connection::open(&file).ok()?;
        probe.busy_timeout(Duration::ZERO).ok()?;
        probe.execute_batch("BEGIN IMMEDIATE; ROLLBACK").ok()?;
        Self::at(&file).ok()
    }

    fn at(file: &Path) -> Result<Self> {
        let mut connection = Connection::open(file)?;
        connection.busy_timeout(WRITE_PATIENCE)?;
        // The switch to WAL does not wait for others by itself.
        let start = Instant::now();
        while let Err(error) = connection.pragma_update(None, "journal_mode", "wal") {
            if !is_busy(&error) || start.elapsed() > WRITE_PATIENCE {
                return Err(error);
            }
            std::thread::sleep(Duration::from_millis(5));
        }
        connection
            .execute_batch("PRAGMA synchronous = normal; PRAGMA journal_size_limit = 4000000")?;
        if stored_version(&connection)? != version() {
            let transaction =
                connection.transaction_with_behavior(TransactionBehavior::Immediate)?;
            if stored_version(&transaction)? != version() {
                transaction.execute_batch(SCHEMA)?;
                transaction.pragma_update(None, "user_version", version())?;
            }
            transaction.commit()?;
        }
        Ok(Self { connection, file: Some(file.to_owned()), was_rebuilt: false, return_at: None })
    }

    fn anew(file: &Path) -> Result<Self> {
        for extension in ["db-wal", "db-shm", "db"] {
            fs::remove_file(file.with_extension(extension)).ok();
        }
        Ok(Self { was_rebuilt: true, ..Self::at(file)? })
    }

    fn in_memory(cause: Option<&Error>) -> Option<Self> {
        let connection = Connection::open_in_memory().ok()?;
        connection.execute_batch(SCHEMA).ok()?;
        let return_at = cause.is_some_and(is_busy).then(|| Instant::now() + RETURN_AFTER);
        Some(Self { connection, file: None, was_rebuilt: true, return_at })
    }
}

/// Each version has a file of its own, so that two of them in use do not undo each other's work.
/// Those that nobody has written to for a week are removed.
fn file() -> Option<PathBuf> {
    const UNUSED: Duration = Duration::from_secs(7 * 24 * 3600);
    let folder = etcetera::choose_base_strategy().ok()?.cache_dir().join("nightwalk/index");
    fs::create_dir_all(&folder).ok()?;
    // It holds what the user typed, so it is theirs alone.
    #[cfg(unix)]
    fs::set_permissions(&folder, std::os::unix::fs::PermissionsExt::from_mode(0o700)).ok();
    let own = folder.join(format!("{:08x}.db", version()));
    for other in fs::read_dir(&folder)
        .ok()?
        .flatten()
        .filter(|other| other.path().file_stem() != own.file_stem())
    {
        let age =
            other.metadata().ok().and_then(|metadata| metadata.modified().ok()?.elapsed().ok());
        if age > Some(UNUSED) {
            fs::remove_file(other.path()).ok();
        }
    }
    Some(own)
}

fn version() -> i32 {
    (fingerprint((env!("CARGO_PKG_VERSION"), READING, SCHEMA)) >> 33) as i32 | 1
}

fn stored_version(connection: &Connection) -> Result<i32> {
    connection.pragma_query_value(None, "user_version", |row| row.get(0))
}

fn is_busy(error: &Error) -> bool {
    error.sqlite_error_code() == Some(ErrorCode::DatabaseBusy)
}

/// As against a disk that is full, read-only or held by another.
fn is_damage(error: &Error) -> bool {
    use ErrorCode::{
        CannotOpen, DatabaseBusy, DatabaseLocked, DiskFull, PermissionDenied, ReadOnly,
        SystemIoFailure,
    };
    !matches!(
        error.sqlite_error_code(),
        Some(
            CannotOpen
                | DatabaseBusy
                | DatabaseLocked
                | DiskFull
                | PermissionDenied
                | ReadOnly
                | SystemIoFailure
        )
    )
}
