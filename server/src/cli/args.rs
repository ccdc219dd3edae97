//! The verbs and their flags. Doc comments here are the text of `--help`.

use std::path::PathBuf;

use clap::{Args, Parser, Subcommand};

use crate::library::LogFolders;

#[derive(Parser)]
#[command(version, about, args_conflicts_with_subcommands = true)]
pub struct Arguments {
    #[command(subcommand)]
    pub verb: Option<Verb>,
    #[command(flatten)]
    pub serve: BrowserArgs,
}

#[derive(Subcommand)]
pub enum Verb {
    /// Browse your sessions, or the demo when there are none (the default)
    Serve(BrowserArgs),
    /// Replay one session in the browser
    Open {
        #[command(flatten)]
        log: LogArgs,
        #[command(flatten)]
        browser: BrowserArgs,
    },
    /// Replay the bundled session on its bundled repository
    Demo(BrowserArgs),
    /// Show a repository's map with no session
    Map {
        /// The repository's root
        repo: PathBuf,
        #[command(flatten)]
        browser: BrowserArgs,
    },
    /// Write a repository's citymap as JSON
    Build {
        /// The repository's root
        repo: PathBuf,
        #[command(flatten)]
        output: OutputArgs,
    },
    /// Write a session's trace as JSON
    Trace {
        #[command(flatten)]
        log: LogArgs,
        #[command(flatten)]
        output: OutputArgs,
    },
    /// Serve an editor over the Language Server Protocol
    Lsp {
        /// Talk on stdin and stdout, as it does anyway
        #[arg(long)]
        stdio: bool,
        #[command(flatten)]
        folders: LogFolders,
    },
}

#[derive(Args)]
pub struct BrowserArgs {
    /// Listen on this loopback port, instead of any free one
    #[arg(long, value_name = "N")]
    pub port: Option<u16>,
    /// Only print the address; do not start a browser
    #[arg(long)]
    pub no_open: bool,
    #[command(flatten)]
    pub folders: LogFolders,
}

#[derive(Args)]
pub struct LogArgs {
    /// The session's log; the agent is recognised from its content
    pub log: PathBuf,
    /// The root of the session's repository, where it is now
    #[arg(long, value_name = "DIR")]
    pub repo: Option<PathBuf>,
    /// The session to read from a store that holds many
    #[arg(long, value_name = "ID")]
    pub session: Option<String>,
}

#[derive(Args)]
pub struct OutputArgs {
    /// Write to this file instead of stdout
    #[arg(short = 'o', long = "output", value_name = "FILE")]
    pub file: Option<PathBuf>,
}
