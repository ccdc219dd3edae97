//! The figures of one agent's run, from its events and marks alone.

use foldhash::HashMap;

use super::ranges::{covers, normalise};
use super::{
    Action, ActionCounts, Certainty, Contact, Event, LineRange, Mark, MarkKind, Observability,
    Outcome, Stats, Tokens, Touch, Verdict,
};

pub const CHURN_EDITS: u32 = 3;

impl Stats {
    pub fn of(
        events: &[Event],
        marks: &[Mark],
        files_in_repo: usize,
        tokens: Option<Tokens>,
    ) -> Self {
        let mut files: HashMap<&str, FileTally> = HashMap::default();
        let (mut actions, mut errors) = (ActionCounts::default(), ActionCounts::default());
        let (mut reads, mut rereads) = (0, 0);
        for event in events {
            *actions.of(event.action) += 1;
            *errors.of(event.action) += u32::from(event.is_error);
            for target in &event.targets {
                let file = files.entry(&target.path).or_default();
                match target.contact.touch {
                    Touch::Hit => {}
                    Touch::Read => {
                        reads += 1;
                        rereads += u32::from(!file.read(&target.contact));
                    }
                    Touch::Edit => file.edit(),
                }
            }
        }
        let edits = |event: &&Event| event.targets.iter().any(|t| t.contact.touch == Touch::Edit);
        let unverified =
            events.iter().rev().take_while(|event| event.check != Some(Verdict::Passed));
        let marked = |kind| count(marks.iter().filter(|mark| mark.kind == kind));
        let fovea = count(files.values().filter(|file| file.was_read || file.edits > 0));
        Self {
            files_in_repo: files_in_repo as u32,
            edited: count(files.values().filter(|file| file.edits > 0)),
            fovea,
            parafovea: files.len() as u32 - fovea,
            events_before_first_edit: count(events.iter().take_while(|event| !edits(event))),
            error_rate: share(
                count(events.iter().filter(|event| event.is_error)),
                events.len() as u32,
            ),
            regression_rate: share(rereads, reads),
            actions,
            errors,
            max_edits_per_file: files.values().map(|file| file.edits).max().unwrap_or(0),
            churn_files: count(files.values().filter(|file| file.edits >= CHURN_EDITS)),
            edits_after_last_verify: count(unverified.filter(edits)),
            user_turns: marked(MarkKind::UserMessage),
            compactions: marked(MarkKind::Compaction),
            subagents: marked(MarkKind::Subagent),
            result_bytes: events.iter().map(|event| event.result_bytes).sum(),
            observability: observability(events),
            tokens,
        }
    }
}

#[derive(Default)]
struct FileTally {
    edits: u32,
    was_read: bool,
    /// Since the last edit.
    shown: Vec<LineRange>,
}

impl FileTally {
    /// Whether the read may have shown something new.
    fn read(&mut self, contact: &Contact) -> bool {
        let all = [LineRange(1, contact.file_lines.unwrap_or(u32::MAX).max(1))];
        let asked =
            if contact.whole || contact.lines.is_empty() { &all[..] } else { &contact.lines };
        let is_new = !asked.iter().all(|range| covers(&self.shown, *range));
        self.was_read = true;
        if contact.whole {
            self.shown = vec![LineRange(1, u32::MAX)];
        } else if is_new {
            self.shown.extend(&contact.lines);
            normalise(&mut self.shown);
        }
        is_new
    }

    fn edit(&mut self) {
        self.edits += 1;
        self.shown.clear();
    }
}

impl ActionCounts {
    fn of(&mut self, action: Action) -> &mut u32 {
        match action {
            Action::Search => &mut self.search,
            Action::Read => &mut self.read,
            Action::Edit => &mut self.edit,
            Action::Exec => &mut self.exec,
            Action::Verify => &mut self.verify,
            Action::Other => &mut self.other,
        }
    }
}

fn observability(events: &[Event]) -> Observability {
    let unknown = events.iter().filter(|event| event.outcome == Outcome::Unknown).count();
    let hides_reads = |event: &Event| {
        let guessed =
            event.targets.iter().any(|t| t.contact.weak && t.contact.touch == Touch::Read);
        guessed || !event.unknown_programs.is_empty()
    };
    Observability {
        reads: if events.iter().any(hides_reads) { Certainty::Estimated } else { Certainty::Exact },
        errors: match unknown {
            0 => Certainty::Exact,
            _ if unknown == events.len() => Certainty::Unavailable,
            _ => Certainty::Estimated,
        },
    }
}

fn count<T>(items: impl Iterator<Item = T>) -> u32 {
    items.count() as u32
}

fn share(part: u32, whole: u32) -> f64 {
    f64::from(part) / f64::from(whole.max(1))
}
