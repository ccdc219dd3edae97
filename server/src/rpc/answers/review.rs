//! What each method of a review does.

use anyhow::Result;

use super::Answer;
use super::history::today;
use crate::review::Reviewer;
use crate::rpc::connection::Connection;
use crate::rpc::protocol::*;

impl Answer for ReadReview {
    fn answer(client: &Connection, params: ReplayParams) -> Result<ReviewReport> {
        Ok(client.replay(params.replay)?.reviewer(&client.trust())?.report(None))
    }
}

impl Answer for TickFile {
    fn answer(client: &Connection, params: TickParams) -> Result<ReviewReport> {
        changing(client, params.replay, |reviewer| reviewer.tick(params))
    }
}

impl Answer for DismissFinding {
    fn answer(client: &Connection, params: DismissParams) -> Result<ReviewReport> {
        changing(client, params.replay, |reviewer| reviewer.dismiss(params))
    }
}

impl Answer for SetScope {
    fn answer(client: &Connection, params: ScopeParams) -> Result<ReviewReport> {
        changing(client, params.replay, |reviewer| reviewer.set_scope(&params.patterns))
    }
}

impl Answer for ReadScope {
    fn answer(client: &Connection, params: ReplayParams) -> Result<ScopeMap> {
        Ok(client.replay(params.replay)?.reviewer(&client.trust())?.scope_map())
    }
}

impl Answer for PlaceFindings {
    fn answer(client: &Connection, params: ReplayParams) -> Result<PlacedFindings> {
        let replay = client.replay(params.replay)?;
        let text = |path: &str| today(client, &replay, path).ok();
        Ok(PlacedFindings { findings: replay.placed_findings(&client.trust(), text)? })
    }
}

fn changing(
    client: &Connection,
    replay: ReplayId,
    change: impl FnOnce(&Reviewer) -> Result<()>,
) -> Result<ReviewReport> {
    let replay = client.replay(replay)?;
    let reviewer = replay.reviewer(&client.trust())?;
    change(&reviewer)?;
    client.outbox.post(ReviewChanged { session: reviewer.session().to_owned() });
    Ok(reviewer.report(None))
}
