//! The real binary, run as users and editors run it, each test with a home folder of its own.

mod support;

mod assistant;
mod browser;
mod citymap;
mod cli;
mod demo;
mod doctor;
mod export;
#[cfg(unix)]
mod hazards;
#[cfg(unix)]
mod history;
#[cfg(unix)]
mod hostile;
mod library;
mod live;
mod lsp;
#[cfg(unix)]
mod mishaps;
mod replay;
mod review;
mod trace;
mod trust;
