//! All that the verbs write. Text from a log never reaches a terminal as a control character.

use std::fs::{self, File};
use std::io::{self, BufWriter, IsTerminal, Write};
use std::path::Path;

use anyhow::{Result, bail};
use serde::Serialize;
use tracing::Level;
use tracing_subscriber::filter::Targets;
use tracing_subscriber::prelude::*;

use crate::adapters::Log;
use crate::overwrite::overwrite;
use crate::text::turns_text;

pub const LAYOUT: &[char] = &['\n', '\t'];

/// To `file`, or to stdout.
pub fn write_json(document: &impl Serialize, file: Option<&Path>) -> Result<()> {
    spare_logs(file)?;
    match file {
        Some(file) => delivered(to_file(file, |to| json(document, to)), file),
        None => delivered(json(document, io::stdout().lock()), "stdout".as_ref()),
    }
}

pub fn write_file(file: &Path, bytes: &[u8]) -> Result<()> {
    delivered(to_file(file, |mut to| to.write_all(bytes)), file)
}

pub fn write_line(line: &str) -> Result<()> {
    write_prose(&format!("{line}\n")).map(drop)
}

/// Part of a longer text, at once. Says whether anybody still reads it.
pub fn write_prose(text: &str) -> Result<bool> {
    to_stdout(&inert(&text.replace('\r', ""), LAYOUT))
}

/// Byte for byte, unless a terminal would obey some of them.
pub fn write_file_text(text: &str) -> Result<()> {
    let shown = io::stdout().is_terminal().then(|| inert(&text.replace("\r\n", "\n"), LAYOUT));
    to_stdout(shown.as_deref().unwrap_or(text)).map(drop)
}

fn to_stdout(text: &str) -> Result<bool> {
    let mut stdout = io::stdout().lock();
    let written = stdout.write_all(text.as_bytes()).and_then(|()| stdout.flush());
    let is_read = written.is_ok();
    delivered(written, "stdout".as_ref()).map(|()| is_read)
}

/// Any log, since a session's subagents have their own.
pub fn spare_logs(output: Option<&Path>) -> Result<()> {
    match output.filter(|file| Log::check(file).is_ok()) {
        Some(log) => bail!("The output would overwrite the log {}.", log.display()),
        None => Ok(()),
    }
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
    // With stderr closed there is nobody left to tell.
    writeln!(io::stderr(), "{}", inert(sentence, &[])).ok();
}

pub fn inert(text: &str, allowed: &[char]) -> String {
    let mut inert = String::new();
    for character in text.chars() {
        match (character.is_control() || turns_text(character)) && !allowed.contains(&character) {
            true => inert.extend(character.escape_default()),
            false => inert.push(character),
        }
    }
    inert
}

/// A failure leaves the file as it was. A device, such as `/dev/stdout`, is written to in place,
/// as is a file that cannot be swapped for another.
fn to_file(file: &Path, write: impl Fn(&File) -> io::Result<()>) -> io::Result<()> {
    use io::ErrorKind::{PermissionDenied, ReadOnlyFilesystem, ResourceBusy};
    let in_place = || write(&File::create(file)?);
    let names_a_stream = file.starts_with("/dev") || file.starts_with("/proc");
    match file.symlink_metadata() {
        Ok(found) if found.is_file() || (file.is_file() && !names_a_stream) => {
            overwrite(file, &write).or_else(|error| match error.kind() {
                PermissionDenied | ReadOnlyFilesystem | ResourceBusy => in_place(),
                _ => Err(error),
            })
        }
        Ok(_) => in_place(),
        Err(_) => in_place().inspect_err(|_| drop(fs::remove_file(file))),
    }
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
    let mut to = BufWriter::with_capacity(64 << 10, Inert(to));
    serde_json::to_writer(&mut to, document)?;
    to.write_all(b"\n")?;
    to.flush()
}

/// Escapes DEL and the C1 controls, which JSON's strings allow and terminals obey. It must be given
/// whole characters.
struct Inert<W>(W);

impl<W: Write> Write for Inert<W> {
    fn write(&mut self, json: &[u8]) -> io::Result<usize> {
        let mut written = 0;
        for at in memchr::memchr2_iter(0x7f, 0xc2, json) {
            let (code, length) = match json[at..] {
                [0x7f, ..] => (0x7f, 1),
                [0xc2, code @ 0x80..=0x9f, ..] => (code, 2),
                _ => continue,
            };
            self.0.write_all(&json[written..at])?;
            write!(self.0, "\\u{code:04x}")?;
            written = at + length;
        }
        self.0.write_all(&json[written..]).map(|()| json.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        self.0.flush()
    }
}
