//! The answer when there is no model: what the trace itself says, with the same buttons.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use super::Sight;
use crate::pattern::pattern;
use crate::recording::one_line;
use crate::repo_path::folder_of;
use crate::review::words::LOST_RECORDS;
use crate::review::{Failure, Review, Trodden};
use crate::rpc::protocol::{Attachment, ChecksState};
use crate::secrets::{mask, safe_summary};
use crate::text::counted;
use crate::trace::{
    Action, Event, LineRange, Loss, Mark, MarkKind, Outcome, StepId, Touch, Verdict,
};

const LABEL: &str = "*A briefing, computed from the log. No model was asked.*";
const MOST_ROWS: usize = 25;
const MOST_PROMPTS: usize = 6;
const MOST_IN_A_ROW: usize = 6;

pub fn write(sight: &Sight, attachments: &[Attachment]) -> String {
    let briefing = Briefing { sight, review: sight.review() };
    let mut sections: Vec<_> =
        attachments.iter().filter_map(|attached| briefing.about(attached)).collect();
    if sight.replay.trace().is_none() {
        sections.push(
            "This map has no session. Replay one, or choose a model to ask about the files.".into(),
        );
    } else if sections.is_empty() {
        sections = vec![
            briefing.gist(),
            section("What was asked", briefing.asked(), "The log holds no prompt."),
            section(
                "Where the agent looked",
                briefing.looked(),
                "It read no file that the log shows.",
            ),
            section("What it changed", briefing.changed(), "It changed no file."),
            section("What failed", briefing.failed(), "No step and no check failed."),
            section("What is unverified", briefing.unverified(), &briefing.all_verified()),
        ];
    }
    mask(&format!("{LABEL}\n\n{}\n", sections.join("\n\n"))).into_owned()
}

struct Briefing<'a> {
    sight: &'a Sight<'a>,
    review: Review<'a>,
}

impl Briefing<'_> {
    fn gist(&self) -> String {
        let is_changed =
            |file: &&Trodden| !file.edits.is_empty() && !file.was_scratch() && !file.moved;
        let changed = counted(self.review.files.iter().filter(is_changed).count(), "file");
        let checks = match self.sight.replay.checks().map(|own| (own.state, own.position)) {
            None | Some((ChecksState::None, _)) => "no check ran",
            Some((ChecksState::Failing, _)) => "**a check still fails**",
            Some((ChecksState::Unverified, None)) => "no check passed",
            Some((ChecksState::Unverified, _)) => "some edits came after the last passing check",
            Some((ChecksState::Unknown, _)) => "the log does not say whether the checks passed",
            Some((ChecksState::Passed, _)) => "a check passed after its last change to code",
        };
        let gist = format!("The agent changed {changed}, and {checks}.");
        match self.sight.replay.trace().is_some_and(|trace| trace.has_lost(Loss::Records)) {
            true => format!("{gist} {LOST_RECORDS}"),
            false => gist,
        }
    }

    /// Of many prompts: the first, the last, and those that led to the most edits.
    fn asked(&self) -> Vec<String> {
        let Some(trace) = self.sight.replay.trace() else { return vec![] };
        let is_prompt = |mark: &&Mark| mark.kind == MarkKind::UserMessage;
        let prompts: Vec<_> = trace.marks.iter().filter(is_prompt).collect();
        let steps = |turn: usize| {
            let end = prompts.get(turn + 1).map_or(trace.events.len(), |next| next.seq as usize);
            trace.events.get(prompts[turn].seq as usize..end).unwrap_or_default()
        };
        let mut turns = Vec::from_iter(0..prompts.len());
        turns.sort_by_cached_key(|&turn| {
            let edits = steps(turn).iter().flat_map(Event::edits).count();
            Reverse((turn == 0 || turn + 1 == prompts.len(), edits, steps(turn).len()))
        });
        turns.truncate(MOST_PROMPTS);
        turns.sort_unstable();
        let rows = turns.iter().map(|&turn| {
            // A prompt that was answered in words alone led to no step.
            let first = steps(turn).first().map(|event| StepId { agent: 0, seq: event.seq });
            let first = first.map(|step| format!("[{step}](step) ")).unwrap_or_default();
            format!("{first}“{}”", escaped(prompts[turn].note.as_deref().unwrap_or_default()))
        });
        let rest = prompts.len() - turns.len();
        let rest = (rest > 0).then(|| format!("And {}.", counted(rest, "other prompt")));
        rows.chain(rest).collect()
    }

    fn looked(&self) -> Vec<String> {
        let mut folders = BTreeMap::<_, Vec<&Trodden>>::new();
        let read = self.review.files.iter().filter(|file| file.visits as usize > file.edits.len());
        read.for_each(|file| folders.entry(folder_of(file.path)).or_default().push(file));
        let mut folders: Vec<_> = folders.into_iter().collect();
        folders
            .sort_by_key(|(_, files)| Reverse(files.iter().map(|file| file.visits).sum::<u32>()));
        let rows = folders.into_iter().map(|(_, mut files)| {
            files.sort_by_key(|file| Reverse(file.visits));
            listed(files.iter().map(|file| self.file(file, None)).collect())
        });
        let hits = self.review.files.iter().filter(|file| file.touch == Touch::Hit).count();
        let hits = (hits > 0).then(|| {
            format!("Searches listed {} that it never opened.", counted(hits, "more file"))
        });
        rows.chain(hits).collect()
    }

    fn changed(&self) -> Vec<String> {
        let mut files: Vec<_> =
            self.review.files.iter().filter(|file| !file.edits.is_empty()).collect();
        files.sort_by_key(|file| (file.was_scratch(), Reverse(file.edits.len())));
        files
            .into_iter()
            .map(|file| format!("{} {}", self.file(file, None), self.changes(file)))
            .collect()
    }

    fn changes(&self, file: &Trodden) -> String {
        let verb = match (file.created, file.deleted) {
            (true, true) => "made and removed",
            (true, false) if file.edits.len() > 1 => "created and edited",
            (true, false) => "created",
            (false, true) => "deleted",
            (false, false) => "edited",
        };
        format!("{verb} at {}", self.steps(&file.edits))
    }

    /// Checks that still fail come first.
    fn failed(&self) -> Vec<String> {
        let mut failures: Vec<&Failure> = self.review.failures.iter().collect();
        failures.sort_by_key(|failure| failure.cleared_by.is_some());
        let checks = failures.into_iter().map(|failure| {
            let fate = match failure.cleared_by {
                Some(pass) => format!("was cleared at {}", self.steps(&[pass])),
                None => "**never passed again**".to_owned(),
            };
            format!(
                "{}{} failed at {}, and {fate}.",
                code(&failure.check.command),
                failure
                    .check
                    .folder
                    .as_ref()
                    .map(|folder| format!(" in {}", code(folder)))
                    .unwrap_or_default(),
                self.steps(&failure.steps)
            )
        });
        let calls = self.review.steps.iter().filter(|step| {
            step.event.outcome == Outcome::Failed && step.event.check != Some(Verdict::Failed)
        });
        let calls =
            calls.map(|step| format!("{} failed at [{}](step).", attempt(step.event), step.id));
        checks.chain(calls).collect()
    }

    fn unverified(&self) -> Vec<String> {
        let since = match self.review.last_pass {
            Some(pass) => format!("after the last passing check, {}", self.steps(&[pass])),
            None => "and no check is known to have passed".to_owned(),
        };
        let rows = self.review.unverified().map(|file| {
            let last = &file.edits[file.edits.len() - 1..];
            format!(
                "{} changed at {}, {since}.",
                self.file(file, last.first().copied()),
                self.steps(last)
            )
        });
        rows.collect()
    }

    fn all_verified(&self) -> String {
        match self.review.last_pass {
            Some(pass) => {
                format!("No code changed after the last passing check, {}.", self.steps(&[pass]))
            }
            None => "No code changed, and no check passed.".to_owned(),
        }
    }

    /// "Explain" on a step, a file or a selection.
    fn about(&self, attachment: &Attachment) -> Option<String> {
        match attachment {
            Attachment::Picture { .. } => None,
            &Attachment::Step { agent, seq } => self.about_step(StepId { agent, seq }),
            Attachment::File { path } | Attachment::Selection { path, .. } => {
                Some(self.about_file(path))
            }
        }
    }

    fn about_step(&self, id: StepId) -> Option<String> {
        let position = self.review.steps.iter().position(|step| step.id == id)?;
        let event = self.review.steps[position].event;
        let ending = match (event.check, event.outcome) {
            (Some(Verdict::Passed), _) => "The check passed.",
            (Some(Verdict::Failed), _) => "The check failed.",
            (Some(Verdict::Unknown), _) => "The log does not show the check's verdict.",
            (None, Outcome::Ok) => "It worked.",
            (None, Outcome::Failed) => "It failed.",
            (None, Outcome::Interrupted) => "It was interrupted.",
            (None, Outcome::Running | Outcome::Unknown) => "The log does not show how it ended.",
        };
        let mut rows =
            vec![format!("{}: {}. {ending}", escaped(&event.tool), code(safe_summary(event)))];
        let said =
            self.sight.replay.step(id.agent, id.seq).ok().and_then(|detail| detail.said_before);
        let said = said.map(|said| one_line(&mask(&said)));
        rows.extend(said.map(|said| format!("The agent said first: “{}”", escaped(&said))));
        let own = self.review.failures.iter().find(|failure| failure.steps.contains(&position));
        rows.extend(own.map(|failure| match failure.cleared_by {
            Some(pass) => format!("It was cleared at {}.", self.steps(&[pass])),
            None => "It **never passed again**.".to_owned(),
        }));
        rows.extend(event.targets.iter().map(|target| {
            let verb = match target.contact.touch {
                Touch::Hit => "Found",
                Touch::Read => "Read",
                Touch::Edit => "Changed",
            };
            format!("{verb} {}.", jump(&target.path, target.contact.lines.first().copied()))
        }));
        Some(section(&format!("Step [{id}](step)"), rows, ""))
    }

    fn about_file(&self, path: &str) -> String {
        let mut rows = vec![];
        if let Some(file) = self.review.files.iter().find(|file| file.path == path) {
            let reads = self.review.steps.iter().enumerate().filter(|(_, step)| {
                step.event
                    .targets
                    .iter()
                    .any(|target| target.path == path && target.contact.touch == Touch::Read)
            });
            let reads: Vec<_> = reads.map(|(position, _)| position).collect();
            rows.extend(
                (!reads.is_empty()).then(|| format!("It was read at {}.", self.steps(&reads))),
            );
            rows.extend(
                (!file.edits.is_empty()).then(|| format!("It was {}.", self.changes(file))),
            );
            let is_unverified = self.review.unverified().any(|unverified| unverified.path == path);
            rows.extend(is_unverified.then(|| "No check passed after its last change.".to_owned()));
        }
        rows.extend(rows.is_empty().then(|| "The agent never opened it.".to_owned()));
        let links = self.sight.imports(&[path]).links(path).cloned().unwrap_or_default();
        for (files, lead) in [(links.imports, "It imports"), (links.importers, "It is imported by")]
        {
            let files: Vec<_> = files.iter().map(|file| jump(file, None)).collect();
            rows.extend((!files.is_empty()).then(|| format!("{lead} {}.", listed(files))));
        }
        section(&jump(path, None), rows, "")
    }

    /// With the lines that the step at `edit` wrote.
    fn file(&self, file: &Trodden, edit: Option<usize>) -> String {
        let mut written = edit.into_iter().flat_map(|at| self.review.steps[at].event.edits());
        let lines = written
            .find(|target| target.path == file.path)
            .and_then(|target| target.contact.lines.first());
        if file.deleted { code(file.path) } else { jump(file.path, lines.copied()) }
    }

    fn steps(&self, positions: &[usize]) -> String {
        listed(
            positions.iter().map(|at| format!("[{}](step)", self.review.steps[*at].id)).collect(),
        )
    }
}

/// A file tool's summary is only a name, which does not say what was tried.
fn attempt(event: &Event) -> String {
    let summary = code(safe_summary(event));
    let is_name = event.attempted.iter().any(|path| path.ends_with(&*event.summary));
    match event.action {
        Action::Edit if is_name => format!("An edit of {summary}"),
        Action::Read if is_name => format!("A read of {summary}"),
        Action::Other => format!("{} {summary}", escaped(&event.tool)),
        _ => summary,
    }
}

fn section(title: &str, rows: Vec<String>, otherwise: &str) -> String {
    let more = rows
        .len()
        .checked_sub(MOST_ROWS)
        .filter(|more| *more > 0)
        .map(|more| format!("And {more} more."));
    let rows: Vec<_> =
        rows.into_iter().take(MOST_ROWS).chain(more).map(|row| format!("- {row}")).collect();
    format!(
        "### {title}\n\n{}",
        if rows.is_empty() { otherwise.to_owned() } else { rows.join("\n") }
    )
}

fn listed(mut items: Vec<String>) -> String {
    let more = items.len().saturating_sub(MOST_IN_A_ROW);
    items.truncate(MOST_IN_A_ROW);
    items.join(", ") + &if more > 0 { format!(" and {more} more") } else { String::new() }
}

fn jump(path: &str, lines: Option<LineRange>) -> String {
    let lines = match lines {
        Some(LineRange(first, last)) if first == last => format!(":{first}"),
        Some(LineRange(first, last)) => format!(":{first}-{last}"),
        None => String::new(),
    };
    let path = path.replace(char::is_control, " ");
    format!("[{}{lines}](jump)", pattern!(r"[\[\]\\`<]").replace_all(&path, r"\$0"))
}

/// Text from a log stays text: it can make no button, link or heading. It is masked first, since
/// an escape would break a secret in two.
fn escaped(text: &str) -> String {
    pattern!(r"[\[\]\\`*<&~]|\b_|_\b")
        .replace_all(&mask(text).replace(char::is_control, " "), r"\$0")
        .into_owned()
}

fn code(text: &str) -> String {
    let text = one_line(&mask(text));
    let fence = "`".repeat(text.split(|c| c != '`').map(str::len).max().unwrap_or(0) + 1);
    let pad = if fence.len() > 1 || text.is_empty() { " " } else { "" };
    format!("{fence}{pad}{text}{pad}{fence}")
}
