//! The methods and their two transports.

mod answers;
mod browser;
mod connection;
mod framing;
pub mod protocol;
#[cfg(test)]
mod schema;
mod service;
mod stdio;

pub use browser::BrowserServer;
pub use stdio::serve_stdio;
