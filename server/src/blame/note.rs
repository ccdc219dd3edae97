//! What there is to say of the step that wrote a line.

use std::fmt::Write;

use jiff::Timestamp;

use super::Author;
use crate::history::Writing;
use crate::text::{agent_name, shortened, turns_text, words};
use crate::trace::{Event, MarkKind, StepId, Touch, Verdict};

const LONGEST_QUOTE: usize = 320;
const LONGEST_COMMAND: usize = 50;
const MOST_READS: usize = 4;
/// How many steps back the agent's last words, and its reads, are looked for.
const RECENT_STEPS: usize = 12;

/// All its text is from a log.
pub struct Note {
    agent: String,
    time: Option<Timestamp>,
    step: StepId,
    is_rewrite: bool,
    prompt: Option<String>,
    words: Option<String>,
    /// The latest first.
    reads: Vec<String>,
    /// The first that ran afterwards, and then the first that passed, unless that is the same.
    checks: Vec<(Verdict, String, StepId)>,
}

impl Note {
    pub fn of(Author { session, writing }: &Author) -> Self {
        let Writing { step, place, is_rewrite } = writing;
        let (trace, agent) = (&session.trace, step.agent as usize);
        let (steps, turns) =
            (session.history.steps(session.sources()), session.history.turns(session.sources()));
        let turn = turns.partition_point(|start| start <= place).checked_sub(1);
        let mut prompts =
            trace.marks.iter().enumerate().filter(|(_, mark)| mark.kind == MarkKind::UserMessage);
        let prompt = turn
            .and_then(|turn| prompts.nth(turn))
            .and_then(|(mark, _)| session.log.prompt(0, mark).ok());

        let in_turn = &steps[turn.map_or(0, |turn| turns[turn] as usize)..=*place as usize];
        let recent: Vec<_> = in_turn
            .iter()
            .rev()
            .filter(|other| other.agent == step.agent)
            .take(RECENT_STEPS)
            .collect();
        let spoken = recent.iter().find(|other| session.log.has_words_before(***other));
        let words = spoken.and_then(|other| {
            session.log.detail(trace, agent, other.seq as usize).ok()?.said_before
        });

        let mut reads = Vec::new();
        for target in
            recent.iter().filter_map(|other| trace.event(**other)).flat_map(|event| &event.targets)
        {
            if target.contact.touch == Touch::Read && !reads.contains(&target.path) {
                reads.push(target.path.clone());
            }
        }
        reads.truncate(MOST_READS);

        let mut later =
            steps[*place as usize..].iter().filter_map(|step| check(trace.event(*step)?, *step));
        let first = later.next();
        let passing = first
            .as_ref()
            .filter(|first| first.0 != Verdict::Passed)
            .and_then(|_| later.find(|run| run.0 == Verdict::Passed));
        let subagent = agent
            .checked_sub(1)
            .map(|subagent| format!("subagent “{}”", trace.agents[subagent].label));
        let names = [
            Some(agent_name(trace.session.harness).to_owned()),
            trace.session.model.clone(),
            subagent,
        ];
        Self {
            agent: names.into_iter().flatten().collect::<Vec<_>>().join(", "),
            time: trace.event(*step).and_then(|event| event.ts),
            step: *step,
            is_rewrite: *is_rewrite,
            prompt: prompt.map(|prompt| prompt.text),
            words,
            reads,
            checks: first.into_iter().chain(passing).collect(),
        }
    }

    /// `escape` makes a text from a log inert, and `strong` marks a label. `link` ends the first line.
    pub fn written(&self, escape: impl Fn(&str) -> String, strong: &str, link: &str) -> String {
        let quote = |text: &str| escape(&line(text));
        let mut note = format!(
            "{strong}Written by {}{strong} at step {}",
            quote(&self.agent),
            escape(&self.step.to_string())
        );
        if let Some(time) = self.time {
            _ = write!(note, ", {}", time.strftime("%-d %b %Y, %H:%M UTC"));
        }
        note += link;
        if self.is_rewrite {
            note += "\n\nThat step wrote the whole file unread, so this line may be older.";
        }
        let reads = (!self.reads.is_empty()).then(|| self.reads.join(", "));
        for (label, text) in
            [("Prompt", &self.prompt), ("Agent", &self.words), ("Had just read", &reads)]
        {
            text.iter()
                .for_each(|text| _ = write!(note, "\n\n{strong}{label}:{strong} {}", quote(text)));
        }
        let told = self.checks.iter().map(|(verdict, command, step)| {
            let verdict = match verdict {
                Verdict::Passed => "passed",
                Verdict::Failed => "failed",
                Verdict::Unknown => "ran, with no clear result",
            };
            format!("{} {verdict} at {}", quote(command), escape(&step.to_string()))
        });
        let told = told.reduce(|first, second| format!("{first}; {second}"));
        _ = write!(
            note,
            "\n\n{strong}Afterwards:{strong} {}",
            told.as_deref().unwrap_or("no check ran")
        );
        note
    }
}

/// One line of text, as Markdown that shows just that: no link, image, HTML or theme icon.
pub fn escaped(text: &str) -> String {
    let mut inert = String::with_capacity(text.len());
    let mut characters = text.chars().peekable();
    while let Some(character) = characters.next() {
        // Editors that show the source are spared the back slashes that only a bare link needs.
        let may_link = match character {
            ':' => characters.peek() == Some(&'/'),
            '.' => inert.to_ascii_lowercase().ends_with("www"),
            _ => false,
        };
        inert.extend((may_link || "\\`*_[]<>&~|$@".contains(character)).then_some('\\'));
        inert.push(character);
    }
    inert
}

fn check(event: &Event, step: StepId) -> Option<(Verdict, String, StepId)> {
    let command = event
        .checks
        .first()
        .filter(|_| event.checks.len() == 1)
        .map_or(&event.summary, |only| &only.command);
    Some((event.check?, shortened(command.to_string(), LONGEST_COMMAND), step))
}

/// As one short line that reads as it was written.
fn line(text: &str) -> String {
    let text = console::strip_ansi_codes(text);
    let line = words(&text).take(LONGEST_QUOTE).collect::<Vec<_>>().join(" ");
    shortened(line, LONGEST_QUOTE).replace(turns_text, "\u{fffd}")
}
