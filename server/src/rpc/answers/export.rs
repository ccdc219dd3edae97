//! What the methods of an export do.

use anyhow::{Context, Result};

use super::Answer;
use crate::export::Export;
use crate::rpc::connection::Connection;
use crate::rpc::protocol::*;

const PAGE_BYTES: usize = 1 << 20;

/// A replay's latest export.
#[derive(Default)]
pub struct HeldExport {
    number: u32,
    html: String,
}

impl Answer for PrepareExport {
    fn answer(client: &Connection, params: ExportParams) -> Result<PreparedExport> {
        let replay = client.replay(params.replay)?;
        let Export { html, manifest } = Export::of(&replay, &client.trust(), params.extras)?;
        let mut exports = client.exports.lock();
        // It may have been closed meanwhile.
        client.shared_replay(params.replay)?;
        let held = exports.entry(params.replay).or_default();
        *held = HeldExport { number: held.number + 1, html };
        Ok(PreparedExport { export: held.number, manifest })
    }
}

impl Answer for ReadExport {
    fn answer(client: &Connection, params: ExportTextParams) -> Result<ExportText> {
        let exports = client.exports.lock();
        let held = exports.get(&params.replay).filter(|held| held.number == params.export);
        let rest = held.and_then(|held| held.html.get(params.offset as usize..));
        let rest = rest.context("This export has expired. Share the session again.")?;
        let text = &rest[..rest.floor_char_boundary(PAGE_BYTES)];
        let next = (text.len() < rest.len()).then_some(params.offset + text.len() as u32);
        Ok(ExportText { text: text.to_owned(), next })
    }
}
