//! The verbs that end in a browser. Bad input fails here, before a browser is started for it.

use std::path::Path;
use std::sync::Arc;
use std::thread;

use anyhow::Result;

use super::args::{BrowserArgs, LogArgs};
use super::{block_on, output, source};
use crate::adapters::Log;
use crate::library::Library;
use crate::rpc::protocol::ReplaySource;
use crate::rpc::{BrowserServer, Setup};

pub fn sessions(browser: BrowserArgs) -> Result<()> {
    serve(browser, |library| library.list().is_empty().then_some(ReplaySource::Demo))
}

pub fn log(args: LogArgs, browser: BrowserArgs) -> Result<()> {
    let source = source::of_log(&args)?;
    match &args.session {
        // Only a whole read tells whether the log holds that session.
        Some(session) => drop(Log::read(&args.log, Some(session))?),
        None => Log::check(&args.log)?,
    }
    serve(browser, |_| Some(source))
}

pub fn demo(browser: BrowserArgs) -> Result<()> {
    serve(browser, |_| Some(ReplaySource::Demo))
}

pub fn map(repo: &Path, browser: BrowserArgs) -> Result<()> {
    let source = source::of_map(repo)?;
    serve(browser, |_| Some(source))
}

fn serve(args: BrowserArgs, first: impl FnOnce(&Library) -> Option<ReplaySource>) -> Result<()> {
    let (library, model) = (Library::new(args.folders), args.model.chosen()?.map(Arc::new));
    block_on(async {
        let server = BrowserServer::bind(args.port.unwrap_or(0)).await?;
        let url = server.launch_url(first(&library).as_ref())?;
        output::write_line(&url)?;
        output::tell("Serving at that address until you press Ctrl+C.");
        if !args.no_open {
            // Some launchers return only when the browser quits.
            thread::spawn(|| {
                if open::that(url).is_err() {
                    output::tell("No browser could be started: open the address yourself.");
                }
            });
        }
        server.run(Setup { library: Arc::new(library), model }).await
    })?
}
