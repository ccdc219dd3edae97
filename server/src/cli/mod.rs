//! The command line.

mod args;
mod ask;
mod browse;
mod compare;
mod doctor;
mod evaluate;
mod export;
mod model;
mod output;
mod review;
mod sessions;
mod show;
mod source;

use std::future::Future;
use std::process::ExitCode;

use anyhow::Result;
use clap::{CommandFactory, Parser};

use crate::adapters::Log;
use crate::citymap::{Citymap, Listing};
use crate::library::{Library, LogFolders};
use crate::replay::{existing_folder, session_root, trace_on};
use crate::rpc::{Parting, Setup, serve_stdio};
use args::{Arguments, LogArgs, OutputArgs, Verb};

/// clap exits with 2 on bad usage.
pub fn main() -> ExitCode {
    let arguments = Arguments::parse();
    output::show_warnings();
    match run(arguments.verb.unwrap_or(Verb::Serve(arguments.serve))) {
        Ok(code) => code,
        Err(error) => {
            output::complain(&error.to_string());
            ExitCode::FAILURE
        }
    }
}

fn run(verb: Verb) -> Result<ExitCode> {
    let done = match verb {
        Verb::Review(args) => return review::run(args),
        Verb::Show(args) => return show::run(args),
        Verb::Serve(browser) => browse::sessions(browser),
        Verb::Open { log, browser } => browse::log(log, browser),
        Verb::Demo(browser) => browse::demo(browser),
        Verb::Map { repo, browser } => browse::map(&repo, browser),
        Verb::Build { repo, output } => {
            output::write_json(&Citymap::of(&existing_folder(&repo)?), output.file.as_deref())
        }
        Verb::Trace { log, output } => trace(&log, &output),
        Verb::Sessions(args) => sessions::run(args),
        Verb::Compare(args) => compare::run(args),
        Verb::Ask(args) => ask::run(args),
        Verb::Evaluate(args) => evaluate::run(args),
        Verb::Doctor(args) => doctor::run(args),
        Verb::Completions { shell } => completions(shell),
        Verb::Export(args) => export::run(args),
        Verb::Lsp { folders, .. } => return lsp(folders),
    };
    done.map(|()| ExitCode::SUCCESS)
}

fn trace(args: &LogArgs, output: &OutputArgs) -> Result<()> {
    let repo = args.repo.as_deref().map(existing_folder).transpose()?;
    let log = Log::read(&args.log, args.session.as_deref())?;
    let root = repo.or_else(|| session_root(&log.session(), &Library::new(LogFolders::default())));
    let listing = root.map(|root| Listing::of(&root));
    let trace = trace_on(&log, listing.as_ref());
    let written = output::write_json(&trace, output.file.as_deref());
    // The process ends here, which frees a large trace faster than dropping it does.
    std::mem::forget((trace, log));
    written
}

fn lsp(folders: LogFolders) -> Result<ExitCode> {
    let setup = Setup { library: Library::new(folders).into(), model: None };
    Ok(match block_on(serve_stdio(setup))? {
        Parting::Orderly => ExitCode::SUCCESS,
        Parting::Abrupt => ExitCode::FAILURE,
    })
}

fn completions(shell: clap_complete::Shell) -> Result<()> {
    let mut script = vec![];
    clap_complete::generate(shell, &mut Arguments::command(), "nightwalk", &mut script);
    output::write_line(String::from_utf8(script)?.trim_end())
}

fn block_on<T>(server: impl Future<Output = T>) -> Result<T> {
    // Slow work has threads of its own, so one is enough for the messages.
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
    let result = runtime.block_on(server);
    // Dropping it would wait for a read of stdin, or for work that nobody wants any more.
    runtime.shutdown_background();
    Ok(result)
}
