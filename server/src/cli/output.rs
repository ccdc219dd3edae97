//! All that the verbs write. Text from a log never reaches a terminal as a control character.

use std::fs::File;
use std::io::{self, BufWriter, Write};
use std::path::Path;

use anyhow::{Result, bail, ensure};
use serde::Serialize;
use serde_json::ser::{Formatter, Serializer};
use tracing::Level;
use tracing_subscriber::filter::Targets;
use tracing_subscriber::prelude::*;

/// To `file`, or to stdout.
pub fn write_json(document: &impl Serialize, file: Option<&Path>) -> Result<()> {
    match file {
        Some(file) => delivered(File::create(file).and_then(|to| json(document, to)), file),
        None => delivered(json(document, io::stdout().lock()), "stdout".as_ref()),
    }
}

pub fn write_line(line: &str) -> Result<()> {
    delivered(writeln!(io::stdout(), "{line}"), "stdout".as_ref())
}

pub fn spare_log(log: &Path, output: Option<&Path>) -> Result<()> {
    let output = output.and_then(|output| output.canonicalize().ok());
    let is_log = output.is_some() && output == log.canonicalize().ok();
    ensure!(!is_log, "The output would overwrite the log {}.", log.display());
    Ok(())
}

/// On stderr. tower-lsp warns of every notification that we have no use for, so it gets a higher bar.
pub fn show_warnings() {
    let levels = Targets::new().with_default(Level::ERROR).with_target("nightwalk", Level::WARN);
    let lines = tracing_subscriber::fmt::layer().without_time().with_target(false);
    tracing_subscriber::registry().with(lines.with_writer(io::stderr)).with(levels).init();
}

pub fn complain(sentence: &str) {
    tell(&format!("nightwalk: {sentence}"));
}

/// One line on stderr.
pub fn tell(sentence: &str) {
    let mut line = String::new();
    for character in sentence.chars() {
        match character.is_control() {
            true => line.extend(character.escape_default()),
            false => line.push(character),
        }
    }
    // With stderr closed there is nobody left to tell.
    writeln!(io::stderr(), "{line}").ok();
}

/// A reader that closes its pipe has had enough, which is no error.
fn delivered(result: io::Result<()>, target: &Path) -> Result<()> {
    match result.map_err(|error| error.kind()) {
        Ok(()) | Err(io::ErrorKind::BrokenPipe) => Ok(()),
        Err(io::ErrorKind::NotFound) => bail!("The folder of {} does not exist.", target.display()),
        Err(cause) => bail!("Cannot write to {}: {cause}.", target.display()),
    }
}

fn json(document: &impl Serialize, to: impl Write) -> io::Result<()> {
    let mut to = BufWriter::with_capacity(64 << 10, to);
    document.serialize(&mut Serializer::with_formatter(&mut to, Inert))?;
    to.write_all(b"\n")?;
    to.flush()
}

/// Compact JSON that also escapes DEL and the C1 controls, which JSON allows and terminals obey.
struct Inert;

impl Formatter for Inert {
    fn write_string_fragment<W: Write + ?Sized>(
        &mut self,
        to: &mut W,
        text: &str,
    ) -> io::Result<()> {
        // In UTF-8 those controls start with one of these bytes.
        if memchr::memchr2(0x7f, 0xc2, text.as_bytes()).is_none() {
            return to.write_all(text.as_bytes());
        }
        text.chars().try_for_each(|character| match character.is_control() {
            true => write!(to, "\\u{:04x}", u32::from(character)),
            false => write!(to, "{character}"),
        })
    }
}
