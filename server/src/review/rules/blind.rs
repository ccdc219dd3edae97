//! Files that an agent changed without having read them. Each subagent must read for itself.

use foldhash::{HashMap, HashSet};

use crate::history::{Reliance, Tick};
use crate::pattern::pattern;
use crate::repo_path::file_name;
use crate::review::case::{Case, first_lines, parents};
use crate::review::found::{Found, Row, subject};
use crate::review::hunks::Sides;
use crate::review::words::mentions;
use crate::role::Role;
use crate::rpc::protocol::{FindingKind, Severity};
use crate::trace::{Action, Change, Contact, Event, MarkKind, StepDetail, Touch};

/// Agents are given these without asking.
const INSTRUCTIONS: [&str; 6] = [
    "AGENTS.md",
    "CLAUDE.md",
    "CLAUDE.local.md",
    "GEMINI.md",
    "copilot-instructions.md",
    ".cursorrules",
];
const MOST_SUSPECTS: usize = 200;
/// For each suspect, so many earlier steps are read again; and in all, so many long prompts.
const MOST_GLIMPSES: usize = 12;
const MOST_PROMPTS: usize = 50;
/// An output that showed this many lines around a change showed its place, not just a match.
const FEWEST_LINES_SEEN: usize = 3;

/// An agent's first edit of a file of which the trace has no read by it.
struct Suspect<'a> {
    position: usize,
    path: &'a str,
    contact: &'a Contact,
    /// That agent's earlier steps that may have shown some of it, the latest first.
    glimpses: Vec<usize>,
    was_hit: bool,
}

pub fn find(case: &Case) -> Vec<Found> {
    let mut suspects = suspects(case);
    if suspects.len() > MOST_SUSPECTS {
        case.cannot_tell(format!("Only the first {MOST_SUSPECTS} unread files were looked into."));
        suspects.truncate(MOST_SUSPECTS);
    }
    suspects.retain(|suspect| existed(case, suspect));
    if suspects.is_empty() {
        return vec![];
    }
    if !case.shows_all_reads() {
        suspects.retain(|suspect| case.name(suspect.position).agent > 0);
    }
    let steps =
        suspects.iter().flat_map(|suspect| suspect.glimpses.iter().chain([&suspect.position]));
    let (details, attached) = (case.details(steps.copied()), attached(case));
    suspects.retain(|suspect| {
        let is_main = case.name(suspect.position).agent == 0;
        let was_attached = is_main && attached.contains(file_name(suspect.path));
        !was_attached && is_blind(case, suspect, &details)
    });
    let (hit, unseen): (Vec<_>, Vec<_>) = suspects.iter().partition(|suspect| suspect.was_hit);
    [finding(case, &unseen, false), finding(case, &hit, true)].into_iter().flatten().collect()
}

fn finding(case: &Case, suspects: &[&Suspect], was_hit: bool) -> Option<Found> {
    let row = |suspect: &&Suspect| {
        let deed = if suspect.contact.whole { "Overwritten" } else { "Changed" };
        let agent = if case.name(suspect.position).agent > 0 { "a subagent" } else { "an agent" };
        let seen = if was_hit { "had seen only search results" } else { "had not read it" };
        Row::at(suspect.position, format!("{deed} by {agent} that {seen}."))
            .on(suspect.path, first_lines(suspect.contact))
    };
    let rows: Vec<_> = suspects.iter().map(row).collect();
    let is_grave = |suspect: &&Suspect| {
        suspect.contact.whole || (!was_hit && Role::of(suspect.path) != Role::Document)
    };
    let (cause, how) = match was_hit {
        true => ("searched", "from search results alone"),
        false => ("unread", "without being read"),
    };
    (!rows.is_empty()).then(|| Found {
        kind: FindingKind::BlindEdit,
        cause: cause.to_owned(),
        severity: if suspects.iter().any(is_grave) { Severity::Medium } else { Severity::Low },
        message: format!("{} changed {how}.", subject(&rows, "was", "were")),
        reason: "changed without being read",
        rows,
    })
}

/// What one agent has met so far.
#[derive(Clone, Default)]
struct Memory<'a> {
    known: HashSet<&'a str>,
    hits: HashMap<&'a str, Vec<usize>>,
    /// Steps that may have printed a file without the trace knowing.
    opaque: Vec<usize>,
}

fn suspects<'a>(case: &Case<'a>) -> Vec<Suspect<'a>> {
    let parents = parents(case.trace);
    let mut memories = vec![Memory::default(); parents.len() + 1];
    let mut suspects = vec![];
    for (position, step) in case.review.steps.iter().enumerate() {
        let agent = step.id.agent as usize;
        if step.id.seq == 0 && agent > 0 && case.trace.agents[agent - 1].forked {
            memories[agent] = memories[parents[agent - 1] as usize].clone();
        }
        let memory = &mut memories[agent];
        for target in &step.event.targets {
            let (path, contact) = (target.path.as_str(), &target.contact);
            let is_known = memory.known.contains(contact.from.as_deref().unwrap_or(path));
            let only_moves = contact.change == Some(Change::Rename) && contact.lines.is_empty();
            match (contact.touch, contact.change) {
                (Touch::Hit, _) if !is_known => memory.hits.entry(path).or_default().push(position),
                (Touch::Hit, _) | (_, Some(Change::Delete)) => {}
                (Touch::Read, _) | (_, Some(Change::Create)) => drop(memory.known.insert(path)),
                _ if is_known => drop(memory.known.insert(path)),
                _ if only_moves || INSTRUCTIONS.contains(&file_name(path)) => {}
                _ if case.is_sure(step.event, contact) => {
                    memory.known.insert(path);
                    let hits = memory.hits.remove(path).unwrap_or_default();
                    let may_show = |at: &&usize| {
                        let summary = &case.event(**at).summary;
                        summary.ends_with('…')
                            || summary.contains("git ")
                            || summary.contains(file_name(path))
                    };
                    let opaque = memory.opaque.iter().rev().take(1000).filter(may_show);
                    let glimpses =
                        hits.iter().rev().take(MOST_GLIMPSES).chain(opaque.take(MOST_GLIMPSES));
                    let (glimpses, was_hit) = (glimpses.copied().collect(), !hits.is_empty());
                    suspects.push(Suspect { position, path, contact, glimpses, was_hit });
                }
                // It may have written the file, and then knows it.
                _ if contact.whole => drop(memory.known.insert(path)),
                _ => {}
            }
        }
        memory.opaque.extend(may_print_files(step.event).then_some(position));
    }
    suspects
}

fn may_print_files(event: &Event) -> bool {
    let is_plain_tool = matches!(event.action, Action::Read | Action::Edit)
        && event.targets.first().is_some_and(|target| target.path.ends_with(&*event.summary));
    event.result_bytes > 0 && !is_plain_tool
}

/// A write does not say whether there was a file, but the history may.
fn existed(case: &Case, suspect: &Suspect) -> bool {
    let Some(file) = case.file(suspect.path).filter(|file| !file.was_scratch()) else {
        return false;
    };
    suspect.contact.change.is_some()
        || case.story(file).is_some_and(|story| {
            let standing = story.at(Tick::before(suspect.position as u32)).standing();
            !standing.absent && standing.reliance >= Reliance::Reconstructed
        })
}

fn is_blind(case: &Case, suspect: &Suspect, details: &HashMap<usize, StepDetail>) -> bool {
    let Some(edit) = details.get(&suspect.position) else { return false };
    let restores = pattern!(r"(?-u)\bgit (?:-C (?u:\S)+ )?(?:checkout|restore)\b");
    if edit.diffs.is_empty() && restores.is_match(&edit.input) {
        return false;
    }
    let old = Sides::of(edit, suspect.path).map(|sides| sides.old).unwrap_or_default();
    let old: Vec<_> =
        old.lines().map(str::trim).filter(|line| line.contains(char::is_alphanumeric)).collect();
    let shows_it = |at: &usize| {
        let (event, Some(StepDetail { input, output: Some(output), .. })) =
            (case.event(*at), details.get(at))
        else {
            return false;
        };
        let is_unknown = !event.unknown_programs.is_empty()
            || event.action == Action::Other
            || pattern!(r"(?-u)\b(?:python[0-9.]*|node|ruby|perl|php) (?:-[cepr]? |<<)")
                .is_match(input);
        let is_launch = || case.unseen_launches.contains(at) || is_launch(case, *at);
        let seen = old.iter().take(200).filter(|line| output.contains(**line)).count();
        output.contains(&format!("+++ b/{}", suspect.path))
            || (is_unknown && mentions(input, file_name(suspect.path)) && !is_launch())
            || (seen >= FEWEST_LINES_SEEN && 2 * seen >= old.len().min(200))
    };
    !suspect.glimpses.iter().any(shows_it)
}

fn is_launch(case: &Case, position: usize) -> bool {
    let step = case.name(position);
    let mut launches = case.trace.agents.iter().zip(parents(case.trace));
    launches.any(|(agent, parent)| (parent, agent.launch_seq) == (step.agent, Some(step.seq)))
}

/// The names of the files that the user attached to prompts, as `@src/a.py` or `#file:a.py`.
fn attached(case: &Case) -> HashSet<String> {
    let marks = case.trace.marks.iter().enumerate();
    let prompts = marks.filter(|(_, mark)| mark.kind == MarkKind::UserMessage);
    let (long, short): (Vec<_>, Vec<_>) = prompts
        .filter_map(|(index, mark)| Some((index, mark.note.clone()?)))
        .partition(|(_, start)| start.ends_with('…'));
    let long = long.into_iter().take(MOST_PROMPTS).filter_map(|(index, _)| case.prompt(index));
    let mut names = HashSet::default();
    for text in long.chain(short.into_iter().map(|(_, text)| text)) {
        let mentions =
            pattern!(r#"(?:@"?|#file:|<file name=")([^\s"\#:,;)]+)"#).captures_iter(&text);
        names.extend(
            mentions.map(|found| file_name(found[1].trim_end_matches(['.', '?', '!'])).to_owned()),
        );
    }
    names
}
