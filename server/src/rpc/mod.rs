//! The methods and their two transports.

mod answers;
mod authors;
mod browser;
mod connection;
mod documents;
mod message;
mod outbox;
pub mod protocol;
#[cfg(test)]
mod schema;
mod service;
mod stdio;

pub use browser::BrowserServer;
pub use connection::Setup;
pub use service::Parting;
pub use stdio::serve_stdio;
