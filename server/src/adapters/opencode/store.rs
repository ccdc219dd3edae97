//! opencode's tables. Each query is a short transaction of its own, so the agent never waits.

use std::path::Path;
use std::time::Duration;

use rusqlite::{Connection, OpenFlags, OptionalExtension, Params, Result, Row};

use crate::adapters::Fault;
use crate::adapters::bytes::json_text;

/// Only a store that is being recovered, or is not in WAL mode, makes a reader wait.
const PATIENCE: Duration = Duration::from_secs(5);

pub struct Store(Connection);

pub struct SessionRow {
    pub id: String,
    pub is_subagent: bool,
    pub directory: String,
    pub title: String,
    /// Created and last updated, in milliseconds.
    pub times: [i64; 2],
    /// JSON that names the first message which the user has undone.
    pub revert: Option<String>,
}

/// A message, or a part of one.
pub struct Item {
    pub id: String,
    pub rowid: i64,
    pub created: i64,
    pub json: String,
}

impl Store {
    /// Never `immutable`, which would miss the rows that are still in the WAL.
    pub fn open(path: &Path) -> Result<Self> {
        let connection = Connection::open_with_flags(path, OpenFlags::SQLITE_OPEN_READ_ONLY)?;
        connection.busy_timeout(PATIENCE)?;
        Ok(Self(connection))
    }

    pub fn is_opencodes(&self) -> Result<bool> {
        let sql = "SELECT count(*) = 3 FROM sqlite_schema
                   WHERE type = 'table' AND name IN ('session', 'message', 'part')";
        self.0.query_row(sql, [], |row| row.get(0))
    }

    pub fn session_ids(&self, parent: Option<&str>) -> Result<Vec<String>> {
        let sql = "SELECT id FROM session WHERE parent_id IS ? ORDER BY time_created, id";
        self.rows(sql, [parent], |row| row.get(0))
    }

    /// Changes with the session, and with each step of its agent or of a subagent.
    pub fn revision(&self, id: &str) -> Result<String> {
        let sql = "SELECT concat_ws(' ', time_updated, title, revert,
                     (SELECT count(*) || ' ' || max(time_updated) FROM message WHERE session_id = ?1),
                     (SELECT max(time_updated) FROM session WHERE parent_id = ?1))
                   FROM session WHERE id = ?1";
        self.0.prepare_cached(sql)?.query_row([id], |row| text(row, 0))
    }

    /// With no id, the latest.
    pub fn session(&self, id: Option<&str>) -> Result<Option<SessionRow>> {
        let choice = match id {
            Some(_) => "id = ?",
            None => "parent_id IS ? ORDER BY time_updated DESC",
        };
        let sql = format!(
            "SELECT id, parent_id IS NOT NULL, directory, title, time_created, time_updated, revert
             FROM session WHERE {choice}"
        );
        let session = |row: &Row| {
            Ok(SessionRow {
                id: row.get(0)?,
                is_subagent: row.get(1)?,
                directory: row.get(2)?,
                title: text(row, 3)?,
                times: [row.get(4)?, row.get(5)?],
                revert: row.get(6)?,
            })
        };
        self.0.query_row(&sql, [id], session).optional()
    }

    /// Up to `count` of those that follow `after`.
    pub fn messages(&self, session: &str, after: Option<&Item>, count: u32) -> Result<Vec<Item>> {
        let sql = "SELECT id, rowid, time_created, data FROM message
                   WHERE session_id = ? AND (time_created, id) > (?, ?)
                   ORDER BY time_created, id LIMIT ?";
        let (time, id) = after.map_or((i64::MIN, ""), |last| (last.created, &last.id));
        self.rows(sql, (session, time, id, count), item)
    }

    pub fn message_of_part(&self, rowid: i64) -> Result<Option<Item>> {
        let sql = "SELECT id, rowid, time_created, data FROM message
                   WHERE id = (SELECT message_id FROM part WHERE rowid = ?)";
        self.0.query_row(sql, [rowid], item).optional()
    }

    pub fn parts(&self, message: &str) -> Result<Vec<Item>> {
        let sql = "SELECT id, rowid, time_created, data FROM part WHERE message_id = ? ORDER BY id";
        self.rows(sql, [message], item)
    }

    fn rows<T>(&self, sql: &str, with: impl Params, read: fn(&Row) -> Result<T>) -> Result<Vec<T>> {
        self.0.prepare(sql)?.query_map(with, read)?.collect()
    }
}

impl From<rusqlite::Error> for Fault {
    fn from(error: rusqlite::Error) -> Self {
        Self::Unreadable(std::io::Error::other(error))
    }
}

fn item(row: &Row) -> Result<Item> {
    Ok(Item { id: row.get(0)?, rowid: row.get(1)?, created: row.get(2)?, json: text(row, 3)? })
}

fn text(row: &Row, column: usize) -> Result<String> {
    Ok(json_text(row.get_ref(column)?.as_bytes().unwrap_or_default()).into_owned())
}
