//! What each method does, whatever carries it.

mod assistant;
mod compare;
mod evaluation;
mod export;
mod history;
mod library;
mod replay;
mod review;

pub use export::HeldExport;

use anyhow::Result;

use super::connection::Connection;
use super::protocol::Method;

pub trait Answer: Method {
    /// Runs on a thread of its own, and may block. An error is one sentence for the user.
    fn answer(client: &Connection, params: Self::Params) -> Result<Self::Reply>;

    /// Takes back a reply whose request was cancelled.
    fn retract(_client: &Connection, _reply: Self::Reply) {}
}
