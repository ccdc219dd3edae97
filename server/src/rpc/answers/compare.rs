//! What each method of a comparison does.

use anyhow::Result;

use super::Answer;
use crate::compare::{FinalDiff, Pair, final_diff};
use crate::replay::{Past, Replay, next_page};
use crate::rpc::connection::Connection;
use crate::rpc::protocol::*;

const FILE_ROWS: usize = 2_000;

impl Answer for Compare {
    fn answer(client: &Connection, params: CompareParams) -> Result<OpenComparison> {
        let trust = client.trust();
        let [left, right] = Replay::open_pair([&params.left, &params.right], &trust)?;
        let pair = Pair::of([&left, &right], &trust)?;
        pair.pasts.iter().for_each(Past::prepare);
        pair.share_first_texts()?;
        let [left_figures, right_figures] = pair.figures();
        let kept = |replay, figures| -> Result<_> {
            let id = client.keep(replay);
            Ok(ComparedReplay { header: client.replay(id)?.header(id), figures })
        };
        Ok(OpenComparison { left: kept(left, left_figures)?, right: kept(right, right_figures)? })
    }

    fn retract(client: &Connection, OpenComparison { left, right }: OpenComparison) {
        [left, right].iter().for_each(|side| client.close(side.header.replay));
    }
}

impl Answer for ListComparedFiles {
    fn answer(client: &Connection, params: ComparedFilesParams) -> Result<ComparedFilesPage> {
        with_pair(client, [params.left, params.right], |pair| {
            let all = pair.files();
            let next = next_page(params.offset, FILE_ROWS, all.len());
            let mut files: Vec<_> =
                all.into_iter().skip(params.offset as usize).take(FILE_ROWS).collect();
            pair.add_endings(&mut files)?;
            Ok(ComparedFilesPage { files, next })
        })
    }
}

impl Answer for ReadFinalDiff {
    fn answer(client: &Connection, params: FinalDiffParams) -> Result<FinalDiff> {
        with_pair(client, [params.left, params.right], |pair| final_diff(&pair.pasts, &params.path))
    }
}

fn with_pair<T>(
    client: &Connection,
    [left, right]: [ReplayId; 2],
    work: impl FnOnce(&Pair) -> Result<T>,
) -> Result<T> {
    // Locking one replay twice would wait for a writer that waits for the first lock.
    let first = client.replay(left)?;
    let second = (right != left).then(|| client.replay(right)).transpose()?;
    work(&Pair::of([&first, second.as_ref().unwrap_or(&first)], &client.trust())?)
}
