//! The methods and their two transports.

pub mod protocol;
#[cfg(test)]
mod schema;
