//! What the methods for listing, finding and following sessions do.

use anyhow::Result;

use super::Answer;
use crate::library::{self, Finder, Indexing, Row};
use crate::replay::next_page;
use crate::rpc::connection::Connection;
use crate::rpc::protocol::*;

const SESSION_ROWS: usize = 500;
const MOST_FOUND: usize = 200;
/// So few are indexed while the user waits, as when a running log has grown.
const MOST_AWAITED: usize = 8;

impl Answer for ListSessions {
    fn answer(client: &Connection, params: SessionsParams) -> Result<SessionsPage> {
        if let Some(log) = params.log {
            let (rows, workspace) = (library::sessions_in(log.as_ref())?, client.workspace());
            return Ok(SessionsPage {
                sessions: rows.iter().map(|row| row.seen_from(&workspace)).collect(),
                next: None,
            });
        }
        let (all, offset) = match params.offset {
            None | Some(0) => (client.list_sessions(), 0),
            Some(offset) => (client.listed_sessions(), offset),
        };
        let sessions = all.iter().skip(offset as usize).take(SESSION_ROWS).cloned().collect();
        Ok(SessionsPage { sessions, next: next_page(offset, SESSION_ROWS, all.len()) })
    }
}

impl Answer for WatchSessions {
    fn answer(client: &Connection, _: NoParams) -> Result<RunningSessions> {
        client.with_lookout(|_| ());
        let (rows, workspace) = (client.library().current(), client.workspace());
        let running =
            library::ordered(&rows, &workspace).into_iter().filter(|row| row.listed.running);
        Ok(RunningSessions { sessions: running.map(|row| row.seen_from(&workspace)).collect() })
    }
}

impl Answer for RunIndex {
    fn answer(client: &Connection, params: IndexParams) -> Result<()> {
        client.with_lookout(|lookout| lookout.index(params.run));
        Ok(())
    }
}

impl Answer for Search {
    fn answer(client: &Connection, params: SearchParams) -> Result<SearchResults> {
        let (finder, library, workspace) =
            (Finder::new(&params.query)?, client.library(), client.workspace());
        let is_wanted = |row: &&Row| {
            let session = &row.listed.session;
            params.harness.is_none_or(|harness| harness == session.harness)
                && (params.repository.is_none() || params.repository == row.listed.repository)
                && session.ended_at.map(|end| end.as_millisecond()) >= params.since
        };
        let mut indexing = Indexing::of(library.current().iter().filter(is_wanted));
        if indexing.total() <= MOST_AWAITED {
            while indexing.advance(library) {}
        }
        let all = library.current();
        let rows: Vec<_> =
            library::ordered(&all, &workspace).into_iter().filter(is_wanted).collect();
        let mut found = finder.find(library, &rows, MOST_FOUND + 1);
        let more = found.len() > MOST_FOUND;
        found.truncate(MOST_FOUND);
        // Counted afterwards, since the search itself may have found the index damaged.
        let unindexed = Indexing::of(library.current().iter().filter(is_wanted)).total() as u32;
        if unindexed > 0 {
            client.with_lookout(|lookout| lookout.index(true));
        }
        let sessions = found
            .into_iter()
            .map(|(row, matches)| FoundSession { session: row.seen_from(&workspace), matches });
        Ok(SearchResults { sessions: sessions.collect(), more, unindexed })
    }
}

impl Answer for FindSession {
    fn answer(client: &Connection, params: KeyParams) -> Result<ListedSession> {
        Ok(client.library().find(&params.key)?.seen_from(&client.workspace()))
    }
}

impl Answer for ResumeSession {
    fn answer(client: &Connection, params: KeyParams) -> Result<Resumption> {
        client.library().find(&params.key)?.resumption()
    }
}

impl Answer for Follow {
    fn answer(client: &Connection, params: ReplayParams) -> Result<Following> {
        client.follow(params.replay).map(|state| Following { state })
    }
}
