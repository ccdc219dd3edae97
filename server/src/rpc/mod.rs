//! The methods and their two transports.

mod answers;
mod assistant_answers;
mod authors;
mod browser;
mod compare_answers;
mod connection;
mod documents;
mod evaluation_answers;
mod export_answers;
mod finding_answers;
mod framing;
mod history_answers;
mod outbox;
pub mod protocol;
mod review_answers;
#[cfg(test)]
mod schema;
mod service;
mod stdio;

pub use browser::BrowserServer;
pub use connection::Setup;
pub use stdio::serve_stdio;
