//! What each method of a file's history does.

use std::path::Path;

use anyhow::{Result, anyhow};

use super::Answer;
use crate::confine::text_inside;
use crate::replay::Replay;
use crate::rpc::connection::Connection;
use crate::rpc::protocol::*;

impl Answer for ReadPastText {
    fn answer(client: &Connection, params: TextParams) -> Result<PastText> {
        client.replay(params.replay)?.past(&client.trust())?.text(&params.spot)
    }
}

impl Answer for ListChanges {
    fn answer(client: &Connection, params: ChangesParams) -> Result<Changes> {
        client.replay(params.replay)?.past(&client.trust())?.changes(params.of)
    }
}

impl Answer for ReadDiff {
    fn answer(client: &Connection, params: DiffParams) -> Result<TextDiff> {
        client.replay(params.replay)?.past(&client.trust())?.diff(&params.before, &params.after)
    }
}

impl Answer for FindFocus {
    fn answer(client: &Connection, playhead: PlayheadParams) -> Result<Focus> {
        Ok(client.replay(playhead.replay)?.past(&client.trust())?.focus(&playhead))
    }
}

impl Answer for ListTouches {
    fn answer(client: &Connection, playhead: PlayheadParams) -> Result<Touches> {
        Ok(client.replay(playhead.replay)?.past(&client.trust())?.touches(&playhead))
    }
}

impl Answer for ListMarks {
    fn answer(
        client: &Connection,
        MarksParams { playhead, path, on }: MarksParams,
    ) -> Result<LineMarks> {
        let replay = client.replay(playhead.replay)?;
        let today = (on == Canvas::Today).then(|| today(client, &replay, &path)).transpose()?;
        replay.past(&client.trust())?.marks(&path, &playhead, today.as_deref())
    }
}

impl Answer for PlaceLines {
    fn answer(client: &Connection, params: LinesParams) -> Result<Placed> {
        let replay = client.replay(params.replay)?;
        replay.past(&client.trust())?.place(&params, &today(client, &replay, &params.path)?)
    }
}

impl Answer for ListFileSessions {
    fn answer(client: &Connection, params: FileSessionsParams) -> Result<FileSessions> {
        Ok(client.file_sessions(Path::new(&params.file), params.lines))
    }
}

pub(super) fn today(client: &Connection, replay: &Replay, path: &str) -> Result<String> {
    let root = replay.trusted_root(&client.trust())?;
    let open = client.authors.documents.text(&root.join(path));
    open.map_or_else(|| text_inside(root, path), Ok).map_err(|refusal| anyhow!("{path} {refusal}."))
}
