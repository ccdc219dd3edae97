//! The verbs and their flags. Doc comments here are the text of `--help`.

use std::path::PathBuf;

use clap::{Args, Parser, Subcommand};

use crate::library::LogFolders;
use crate::rpc::protocol::{Extras, FindingKind};
use crate::trace::StepId;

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
    /// List or search your sessions, newest first
    Sessions(SessionsArgs),
    /// Ask a model about a session; with no model, print a briefing
    Ask(AskArgs),
    /// Have a model evaluate a session; with no model, print the stored evaluation
    Evaluate(EvaluateArgs),
    /// Print a file as it was after a step, or exit with 3 if that is not known for certain
    Show(ShowArgs),
    /// Compare two sessions: their figures, the files that each touched, and their final texts
    Compare(CompareArgs),
    /// Say what a reviewer should look at first, with no model
    Review(ReviewArgs),
    /// Write a replay as one HTML file that opens offline
    Export(ExportArgs),
    /// Serve an editor over the Language Server Protocol
    Lsp {
        /// Talk on stdin and stdout, as it does anyway
        #[arg(long)]
        stdio: bool,
        #[command(flatten)]
        folders: LogFolders,
    },
    /// Show where logs are looked for and what is found, the index, and the model's settings
    Doctor(DoctorArgs),
    /// Write a script that completes verbs and flags in your shell
    Completions { shell: clap_complete::Shell },
}

#[derive(Args)]
pub struct DoctorArgs {
    #[command(flatten)]
    pub model: ModelArgs,
    #[command(flatten)]
    pub folders: LogFolders,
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
    pub model: ModelArgs,
    #[command(flatten)]
    pub folders: LogFolders,
}

#[derive(Args)]
pub struct SessionsArgs {
    /// Only those with this text in a prompt, the agent's words, a command or a path
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    pub search: Option<String>,
    /// Write an array of JSON objects
    #[arg(long)]
    pub json: bool,
    #[command(flatten)]
    pub folders: LogFolders,
}

#[derive(Args)]
pub struct AskArgs {
    #[command(flatten)]
    pub log: LogArgs,
    pub question: String,
    /// Write the answer and its checked buttons as JSON
    #[arg(long)]
    pub json: bool,
    /// Write the request that would be sent, and send nothing
    #[arg(long, conflicts_with = "json")]
    pub dry_run: bool,
    #[command(flatten)]
    pub model: ModelArgs,
    #[command(flatten)]
    pub folders: LogFolders,
}

#[derive(Args)]
pub struct EvaluateArgs {
    #[command(flatten)]
    pub log: LogArgs,
    /// Write the evaluation as JSON
    #[arg(long)]
    pub json: bool,
    /// Write the requests that would be sent, and send nothing
    #[arg(long, conflicts_with = "json")]
    pub dry_run: bool,
    #[command(flatten)]
    pub model: ModelArgs,
    #[command(flatten)]
    pub folders: LogFolders,
}

#[derive(Args)]
#[command(next_help_heading = "Model (its key is read from NIGHTWALK_API_KEY)")]
pub struct ModelArgs {
    /// An OpenAI-compatible endpoint, such as http://localhost:11434/v1
    #[arg(long, value_name = "URL", env = "NIGHTWALK_BASE_URL", hide_env_values = true)]
    pub base_url: Option<String>,
    /// The model's name at that endpoint
    #[arg(long, value_name = "NAME", env = "NIGHTWALK_MODEL")]
    pub model: Option<String>,
    /// The most tokens to send with a question [default: 24000; 3000 for Ollama]
    #[arg(long, value_name = "TOKENS", value_parser = clap::value_parser!(u32).range(1_000..=2_000_000))]
    pub budget: Option<u32>,
    /// Give up when the model has sent nothing for this long [default: 120]
    #[arg(long, value_name = "SECONDS", value_parser = clap::value_parser!(u32).range(1..))]
    pub timeout: Option<u32>,
}

#[derive(Args)]
pub struct ShowArgs {
    #[command(flatten)]
    pub log: LogArgs,
    /// The file, from the repository's root
    pub path: PathBuf,
    /// A step such as 4, or a2.4 for the second subagent's [default: the end]
    #[arg(long, value_name = "STEP")]
    pub at: Option<StepId>,
    /// Print a reconstruction where the text is not certain
    #[arg(long)]
    pub guess: bool,
    #[command(flatten)]
    pub folders: LogFolders,
}

#[derive(Args)]
pub struct ReviewArgs {
    #[command(flatten)]
    pub log: LogArgs,
    /// A folder or glob that the edits should stay in [default: the scope stored with the session]
    #[arg(long, value_name = "GLOB")]
    pub scope: Vec<String>,
    /// Exit with 3 if there is a finding of this kind
    #[arg(long, value_name = "KIND", value_delimiter = ',')]
    pub fail_on: Vec<FindingKind>,
    /// Write the review as JSON
    #[arg(long)]
    pub json: bool,
    /// Write the review as Markdown, for a pull request
    #[arg(long, conflicts_with = "json")]
    pub markdown: bool,
    #[command(flatten)]
    pub folders: LogFolders,
}

#[derive(Args)]
pub struct CompareArgs {
    /// The log of the session on the left
    #[arg(value_name = "LOG")]
    pub left: PathBuf,
    /// The log of the session on the right
    #[arg(value_name = "LOG")]
    pub right: PathBuf,
    /// The root of the repository, where it is now: once for both sessions, or once for each
    #[arg(long, value_name = "DIR")]
    pub repo: Vec<PathBuf>,
    /// The session to read from a store that holds many: once for the log that has it, or once for each
    #[arg(long, value_name = "ID")]
    pub session: Vec<String>,
    /// Write every file, figure and diff as JSON
    #[arg(long)]
    pub json: bool,
    /// Leave out the diffs of the final texts
    #[arg(long)]
    pub no_diff: bool,
    #[command(flatten)]
    pub folders: LogFolders,
}

#[derive(Args)]
pub struct ExportArgs {
    #[command(flatten)]
    pub log: LogArgs,
    /// The HTML file to write
    #[arg(short = 'o', long = "output", value_name = "FILE", required_unless_present = "dry_run")]
    pub file: Option<PathBuf>,
    #[command(flatten)]
    pub extras: Extras,
    /// List what the file would hold, with samples, and write nothing
    #[arg(long)]
    pub dry_run: bool,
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
