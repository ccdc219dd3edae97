//! What is asked of the index. Each write is one transaction, so a kill leaves a session whole or out.

use std::collections::{HashMap, HashSet};
use std::time::Duration;

use rusqlite::types::Type;
use rusqlite::{Connection, Error, OptionalExtension, Result, Row, TransactionBehavior};
use serde::de::DeserializeOwned;

use super::{Index, WRITE_PATIENCE, is_busy};
use crate::adapters::{Source, Stamp};
use crate::library::card::Card;
use crate::library::contents::{Contents, Summary};
use crate::trace::{StepId, Touch};

const LISTING_PATIENCE: Duration = Duration::from_millis(100);
/// More would narrow a search no further.
const MOST_TRIGRAMS: usize = 24;

#[derive(Default)]
pub struct Filed {
    /// That of the card.
    pub stamp: Stamp,
    pub card: Option<Card>,
    pub summary: Option<Summary>,
}

/// A `Source` as the index holds it. A path need not be Unicode.
type Key = (Vec<u8>, String);

fn key(source: &Source) -> Key {
    (
        source.path.as_os_str().as_encoded_bytes().to_vec(),
        source.session.clone().unwrap_or_default(),
    )
}

impl Index {
    /// One answer for each source.
    pub fn filed(&self, sources: &[&Source]) -> Vec<Option<Filed>> {
        let mut filed = vec![];
        if !sources.is_empty() {
            filed = self.with(|db| {
                let db = db.transaction()?;
                let mut select = db.prepare(
                    "SELECT stamp, card, summary FROM logs WHERE path = ? AND session = ?",
                )?;
                let read = |row: &Row| {
                    Ok(Filed {
                        stamp: Stamp(row.get(0)?),
                        card: json(row, 1)?,
                        summary: json(row, 2)?,
                    })
                };
                sources
                    .iter()
                    .map(|source| select.query_row(key(source), read).optional())
                    .collect()
            });
        }
        filed.resize_with(sources.len(), || None);
        filed
    }

    pub fn file_cards(&self, cards: &[(&Source, &Filed)]) {
        if cards.is_empty() {
            return;
        }
        self.write_unless_busy(|db| {
            let mut upsert = db.prepare(
                "INSERT INTO logs (path, session, stamp, card) VALUES (?, ?, ?, ?)
                 ON CONFLICT DO UPDATE SET stamp = excluded.stamp, card = excluded.card",
            )?;
            cards.iter().try_for_each(|(source, filed)| {
                let (path, session) = key(source);
                upsert
                    .execute((
                        path,
                        session,
                        &filed.stamp.0,
                        serde_json::to_string(&filed.card).ok(),
                    ))
                    .map(drop)
            })
        });
    }

    pub fn file_contents(&self, all: &[(&Source, Contents)]) {
        self.write(|db| {
            for (source, Contents { summary, text, places, touches }) in all {
                let (path, session) = key(source);
                let upsert = "INSERT INTO logs (path, session, summary) VALUES (?, ?, ?)
                              ON CONFLICT DO UPDATE SET summary = excluded.summary RETURNING id";
                let summary = serde_json::to_string(summary).ok();
                let log: i64 = db
                    .prepare_cached(upsert)?
                    .query_row((path, session, summary), |row| row.get(0))?;
                remove_contents(db, log)?;
                db.prepare_cached("INSERT INTO texts VALUES (?, ?, ?)")?
                    .execute((log, text, places))?;
                db.prepare_cached("INSERT INTO trigrams (rowid, text) VALUES (?, ?)")?
                    .execute((log, text))?;
                let mut insert = db.prepare_cached("INSERT INTO touches VALUES (?, ?, ?, ?, ?)")?;
                for (file, (touch, step)) in touches {
                    insert.execute((log, file, *touch == Touch::Edit, step.agent, step.seq))?;
                }
            }
            Ok(())
        });
    }

    /// Removes what is filed of logs that are gone. Those of other log folders stay.
    pub fn prune<'a>(&self, known: impl Iterator<Item = &'a Source>) {
        let known: HashSet<_> = known.map(key).collect();
        let stores: HashSet<_> = known.iter().map(|(path, _)| path).collect();
        let is_gone = |key: &Key| {
            let is_missing =
                || str::from_utf8(&key.0).is_ok_and(|path| !std::path::Path::new(path).exists());
            !known.contains(key) && (stores.contains(&key.0) || is_missing())
        };
        let gone: Vec<_> = self.logs("", ()).into_iter().filter(|(key, _)| is_gone(key)).collect();
        if !gone.is_empty() {
            self.write_unless_busy(|db| {
                gone.iter().try_for_each(|(_, log)| {
                    db.execute("DELETE FROM logs WHERE id = ?", [log])
                        .and_then(|_| remove_contents(db, *log))
                })
            });
        }
    }

    /// Gives the text and places of each of `sources` that may hold `query` to `look`, with its
    /// position, until that has found `most`.
    pub fn search<T>(
        &self,
        query: &str,
        sources: &[&Source],
        most: usize,
        look: impl Fn(&str, &str) -> serde_json::Result<Vec<T>>,
    ) -> Vec<(usize, Vec<T>)> {
        let letters: Vec<_> = query.chars().collect();
        let quoted =
            |trigram: &[char]| format!("\"{}\"", String::from_iter(trigram).replace('"', "\"\""));
        let trigrams: Vec<_> = letters.windows(3).take(MOST_TRIGRAMS).map(quoted).collect();
        let candidates = match trigrams.is_empty() {
            true => self.logs("", ()),
            false => {
                self.logs("WHERE id IN (SELECT rowid FROM trigrams (?))", [trigrams.join(" ")])
            }
        };
        self.with(|db| {
            let db = db.transaction()?;
            let mut select = db.prepare("SELECT text, places FROM texts WHERE log = ?")?;
            let found = sources.iter().enumerate().filter_map(|(position, source)| {
                let read = |row: &Row| {
                    let found = look(row.get_ref(0)?.as_str()?, row.get_ref(1)?.as_str()?);
                    found.map(|found| (position, found)).map_err(|error| not_json(1, error))
                };
                let found = select.query_row([candidates.get(&key(source))?], read).optional();
                found.map(|found| found.filter(|(_, found)| !found.is_empty())).transpose()
            });
            found.take(most).collect()
        })
    }

    /// For each of `sources`, how far it went with the file of this identity.
    pub fn touches(&self, file: &str, sources: &[&Source]) -> Vec<Option<(Touch, StepId)>> {
        let touches: HashMap<Key, _> = self.with(|db| {
            let sql = "SELECT path, session, is_edit, agent, seq FROM touches JOIN logs ON log = id WHERE file = ?";
            let read = |row: &Row| {
                let touch = if row.get(2)? { Touch::Edit } else { Touch::Read };
                Ok(((row.get(0)?, row.get(1)?), (touch, StepId { agent: row.get(3)?, seq: row.get(4)? })))
            };
            db.prepare_cached(sql)?.query_map([file], read)?.collect()
        });
        sources.iter().map(|source| touches.get(&key(source)).copied()).collect()
    }

    fn logs(&self, condition: &str, values: impl rusqlite::Params + Clone) -> HashMap<Key, i64> {
        self.with(|db| {
            let mut select =
                db.prepare(&format!("SELECT path, session, id FROM logs {condition}"))?;
            select
                .query_map(values.clone(), |row| Ok(((row.get(0)?, row.get(1)?), row.get(2)?)))?
                .collect()
        })
    }

    fn write(&self, work: impl Fn(&Connection) -> Result<()>) {
        self.with(|db| in_transaction(db, &work))
    }

    /// For what is cheap to do again, and not worth making a list wait.
    fn write_unless_busy(&self, work: impl Fn(&Connection) -> Result<()>) {
        self.with(|db| {
            db.busy_timeout(LISTING_PATIENCE)?;
            let written = in_transaction(db, &work);
            db.busy_timeout(WRITE_PATIENCE)?;
            written.or_else(|error| if is_busy(&error) { Ok(()) } else { Err(error) })
        })
    }
}

fn in_transaction(db: &mut Connection, work: impl Fn(&Connection) -> Result<()>) -> Result<()> {
    let transaction = db.transaction_with_behavior(TransactionBehavior::Immediate)?;
    work(&transaction)?;
    transaction.commit()
}

fn remove_contents(db: &Connection, log: i64) -> Result<()> {
    if db.prepare_cached("DELETE FROM texts WHERE log = ?")?.execute([log])? > 0 {
        db.prepare_cached("DELETE FROM trigrams WHERE rowid = ?")?.execute([log])?;
        db.prepare_cached("DELETE FROM touches WHERE log = ?")?.execute([log])?;
    }
    Ok(())
}

fn json<T: DeserializeOwned>(row: &Row, column: usize) -> Result<Option<T>> {
    let text = row.get_ref(column)?.as_str_or_null()?.unwrap_or("null");
    serde_json::from_str(text).map_err(|error| not_json(column, error))
}

fn not_json(column: usize, error: serde_json::Error) -> Error {
    Error::FromSqlConversionFailure(column, Type::Text, error.into())
}
