//! Error messages such as `cat: a: No such file or directory`, and the stages that they accuse.

use std::borrow::Cow;
use std::ops::Range;

use super::lines_at;
use crate::shell::arg::{base_name, is_known};
use crate::shell::stage::{Stage, Temper};

/// The speaker of the shell's own complaints, whichever shell it is.
pub const SHELL: &str = "sh";
/// Later ones are not heard.
const MAX_COMPLAINTS: usize = 128;
const MAX_COMPLAINT_BYTES: usize = 1024;

/// Faults of one file, which the message names.
const FILE_FAULTS: &[&str] = &[
    "o such file",
    "s a directory",
    "ot a directory",
    "ermission denied",
    "ead-only file",
    "not permitted",
    "not found",
    "no matches found",
    "not exist",
    "nonexistent",
    "not empty",
    "same file",
];
const OTHER_FAULTS: &[&str] = &[
    "annot ",
    "an't ",
    "ouldn't ",
    "nable to",
    "nvalid",
    "illegal",
    "nknown ",
    "nrecognized",
    "error",
    "unterminated",
    "missing",
    "expect",
    "extra char",
    "undefined label",
    "bad ",
    "not specified",
    "not recognized",
    "no input",
    "requires an",
];

pub struct Complaints<'a> {
    output: &'a str,
    all: Vec<Complaint<'a>>,
}

struct Complaint<'a> {
    speaker: &'a str,
    message: &'a str,
    line: Range<usize>,
}

/// What the complaints hold against one stage.
#[derive(Debug, Clone, Default, PartialEq)]
pub enum Blame {
    #[default]
    None,
    /// A complaint may be its own, or another stage's.
    Suspect,
    /// It failed as a whole.
    Whole,
    /// It failed on these, and may have gone on with its other operands.
    Operands(Vec<String>),
    /// The shell could not start it.
    NotStarted,
}

impl<'a> Complaints<'a> {
    pub fn find(output: &'a str) -> Self {
        let all = lines_at(output).filter_map(|(start, line)| {
            let (speaker, message) = split_speaker(line)?;
            let end = output.len().min(start + line.len() + 1);
            Some(Complaint { speaker, message, line: start..end })
        });
        Self { output, all: all.take(MAX_COMPLAINTS).collect() }
    }

    pub fn is_empty(&self) -> bool {
        self.all.is_empty()
    }

    /// Whether that program complains of that operand.
    pub fn name(&self, program: &str, operand: &str) -> bool {
        self.all.iter().any(|complaint| complaint.is_from(program) && complaint.names(operand))
    }

    /// Whether the shell itself says just this.
    pub fn say(&self, start: &str, end: &str) -> bool {
        let is_it = |message: &str| message.strip_prefix(start) == Some(end);
        self.all.iter().any(|complaint| complaint.speaker == SHELL && is_it(complaint.message))
    }

    /// The blame of each stage, and the output without the complaints that found their stage.
    pub fn assign(&self, stages: &[Stage]) -> (Vec<Blame>, Cow<'a, str>) {
        let mut blames = vec![Blame::None; stages.len()];
        let (mut rest, mut kept_to) = (String::new(), 0);
        for complaint in &self.all {
            if complaint.accuse(stages, &mut blames) {
                rest.push_str(&self.output[kept_to..complaint.line.start]);
                kept_to = complaint.line.end;
            }
        }
        let tail = &self.output[kept_to..];
        (blames, if kept_to == 0 { Cow::Borrowed(tail) } else { Cow::Owned(rest + tail) })
    }
}

impl Complaint<'_> {
    /// Whether it is surely the complaint of one of the stages.
    fn accuse(&self, stages: &[Stage], blames: &mut [Blame]) -> bool {
        let mut named_before = false;
        for (stage, blame) in stages.iter().zip(blames.iter_mut()) {
            if self.stops(stage) {
                *blame = Blame::NotStarted;
                named_before = true;
            } else if self.is_from(&stage.program)
                && let Some(operand) = stage.operands.iter().find(|operand| self.names(operand))
            {
                match blame {
                    // The same words again belong to the next stage with that operand.
                    Blame::Operands(named) if named.contains(operand) => {
                        named_before = true;
                        continue;
                    }
                    Blame::Operands(named) => named.push(operand.clone()),
                    // Git does all or nothing.
                    _ if stage.program == "git" => *blame = Blame::Whole,
                    _ => *blame = Blame::Operands(vec![operand.clone()]),
                }
                return true;
            }
        }
        named_before || self.accuse_unnamed(stages, blames)
    }

    fn accuse_unnamed(&self, stages: &[Stage], blames: &mut [Blame]) -> bool {
        let locked_out = self.message.contains("index.lock");
        if mentions(self.message, FILE_FAULTS) && !locked_out {
            return stages
                .iter()
                .any(|stage| self.is_from(&stage.program) && stage.temper != Temper::Unknown);
        }
        let could_say = |stage: &Stage| {
            self.is_from(&stage.program)
                || (self.speaker == "error" && stage.temper == Temper::Unknown)
        };
        let is_sure = locked_out || stages.iter().filter(|stage| could_say(stage)).count() == 1;
        let is_plain =
            |stage: &Stage| self.is_from(&stage.program) && stage.temper != Temper::Unknown;
        // A doubt about `git checkout` falls on `git push` too, or the first would take all the blame.
        let is_shared = !is_sure && stages.iter().any(is_plain);
        let mut accused = false;
        for (stage, blame) in stages.iter().zip(blames) {
            if (is_plain(stage) || is_shared && self.is_from(&stage.program))
                && *blame == Blame::None
            {
                *blame = if is_sure { Blame::Whole } else { Blame::Suspect };
                accused = is_sure;
            }
        }
        accused
    }

    fn is_from(&self, program: &str) -> bool {
        match self.speaker {
            "fatal" | "error" => program == "git",
            speaker => speaker.eq_ignore_ascii_case(program),
        }
    }

    fn stops(&self, stage: &Stage) -> bool {
        let is_launcher = matches!(self.speaker, SHELL | "env" | "timeout" | "xargs");
        match self.message.strip_prefix("no matches found: ") {
            Some(glob) => stage.operands.iter().any(|operand| operand == glob),
            None if stage.program == SHELL => false,
            None if self.message.contains("not recognized") => self.is_from(&stage.program),
            None => {
                is_launcher
                    && mentions(self.message, FILE_FAULTS)
                    && self.names_program(&stage.program)
            }
        }
    }

    fn names_program(&self, program: &str) -> bool {
        let words = self.message.split([' ', ':', '\'', '‘', '’']);
        !program.is_empty() && words.map(base_name).any(|word| word == program)
    }

    fn names(&self, operand: &str) -> bool {
        // The message has the home folder spelled out, and PowerShell's has the whole path.
        let from_home = operand.strip_prefix("~/");
        let in_full = from_home.is_some() || self.speaker.contains('-');
        let name = if self.speaker.contains('-') {
            base_name(operand)
        } else {
            from_home.unwrap_or(operand)
        };
        let name = name.trim_end_matches('/');
        let is_edge = |c: char| matches!(c, ' ' | ':' | '\'' | '"' | '`' | '‘' | '’' | ',' | '=');
        !name.is_empty()
            && name.len() <= self.message.len()
            && is_known(name)
            && self.message.match_indices(name).any(|(at, _)| {
                let (before, after) = (&self.message[..at], &self.message[at + name.len()..]);
                let opens = before.is_empty() || before.ends_with(is_edge);
                (opens || (in_full && before.ends_with(['/', '\\'])))
                    && (after.is_empty() || after.starts_with(is_edge) || after.starts_with('/'))
            })
    }
}

/// Most lines are no complaint, and must be turned away quickly.
fn split_speaker(line: &str) -> Option<(&str, &str)> {
    let is_name = |byte: &u8| {
        byte.is_ascii_alphanumeric() || matches!(byte, b'/' | b'-' | b'_' | b'(' | b')')
    };
    let (speaker, rest) = line.split_at(line.bytes().take(48).take_while(is_name).count());
    if speaker == "Can" && rest.starts_with("'t open ") {
        return Some(("perl", line));
    }
    let message = rest.strip_prefix(':').or_else(|| rest.strip_prefix(" :"))?;
    if line.len() > MAX_COMPLAINT_BYTES || speaker.bytes().all(|byte| byte.is_ascii_digit()) {
        return None;
    }
    let speaker = base_name(speaker);
    if matches!(speaker, "bash" | "-bash" | "sh" | "zsh" | "dash" | "(eval)") {
        let place = |c: char| c.is_ascii_digit() || c == ':' || c == ' ';
        let message =
            message.trim_start_matches(place).trim_start_matches("line ").trim_start_matches(place);
        return Some(match message.split_once(':') {
            Some((builtin @ ("cd" | "pushd"), message)) => (builtin, message),
            _ => (SHELL, message),
        });
    }
    let is_fault = matches!(speaker, "fatal" | "error")
        || (message.starts_with(' ')
            && (mentions(message, FILE_FAULTS) || mentions(message, OTHER_FAULTS)));
    is_fault.then_some((speaker, message))
}

fn mentions(message: &str, faults: &[&str]) -> bool {
    faults.iter().any(|fault| message.contains(fault))
}
