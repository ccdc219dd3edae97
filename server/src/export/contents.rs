//! What goes into an export, before it is masked.

use anyhow::Result;
use foldhash::HashSet;

use super::room::Room;
use super::texts;
use crate::replay::{Replay, Trust};
use crate::rpc::protocol::{
    ExportedReplay, Extras, ReplayHeader, ReplayId, ReviewReport, StepsPage,
};
use crate::secrets::{safe_summary, summary_without_text};
use crate::trace::{MarkKind, StepId, Trace};

const VERSION: u32 = 1;

pub fn gather(
    replay: &Replay,
    trace: &Trace,
    trust: &Trust,
    extras: Extras,
) -> Result<ExportedReplay> {
    let room = Room::default();
    let details = texts::details(replay, trace, extras, &room)?;
    let mut steps = pages(|offset| replay.steps(offset), |page| page.next);
    let spoken = if extras.prompts { HashSet::default() } else { texts::spoken(replay, trace)? };
    steps.iter_mut().for_each(|page| trim_steps(page, trace, extras, &spoken));
    let prompts = if extras.prompts { texts::prompts(replay, &steps, &room)? } else { vec![] };
    let past = replay.past(trust)?;
    let (changes, diffs) = extras.diffs.then(|| texts::changes(&past, &room)).transpose()?.unzip();
    let reviewer = replay.reviewer(trust)?;
    Ok(ExportedReplay {
        version: VERSION,
        extras,
        header: header(replay, extras, &spoken),
        dirs: pages(|offset| replay.dirs(offset), |page| page.next),
        lots: pages(|offset| replay.lots(offset), |page| page.next),
        steps,
        review: renumbered(reviewer.report(None)),
        scope: reviewer.scope_map(),
        details,
        prompts,
        changes,
        diffs: diffs.unwrap_or_default(),
        outlines: texts::outlines(&past, trace),
    })
}

fn pages<Page>(at: impl Fn(u32) -> Page, next: impl Fn(&Page) -> Option<u32>) -> Vec<Page> {
    std::iter::successors(Some(at(0)), |page| next(page).map(&at)).collect()
}

/// Where the log and the repository lie is of no use to anyone else.
fn header(replay: &Replay, extras: Extras, spoken: &HashSet<&str>) -> ReplayHeader {
    let mut header = replay.header(ReplayId(0));
    header.root.path = None;
    if let Some(session) = &mut header.session {
        (session.path, session.cwd, session.project) = (String::new(), None, None);
        // A title is made from a prompt.
        if !extras.prompts {
            session.title = Some(header.root.name.clone());
        }
    }
    for (number, agent) in header.agents.iter_mut().enumerate().skip(1) {
        if spoken.contains(agent.label.as_str()) {
            agent.label = format!("Subagent {number}");
        }
    }
    header
}

fn trim_steps(page: &mut StepsPage, trace: &Trace, extras: Extras, spoken: &HashSet<&str>) {
    for step in &mut page.steps {
        step.summary = match trace.event(StepId { agent: step.agent, seq: step.seq }) {
            Some(event) if spoken.contains(&*event.summary) => event.tool.to_string(),
            Some(event) if extras.diffs => safe_summary(event).to_owned(),
            Some(event) => summary_without_text(event),
            None => String::new(),
        };
    }
    for mark in &mut page.marks {
        let is_prompt = !extras.prompts && mark.kind != MarkKind::Subagent;
        mark.note.take_if(|note| is_prompt || spoken.contains(note.as_str()));
    }
}

/// A finding's id spells out its cause, which may be a whole command.
fn renumbered(mut report: ReviewReport) -> ReviewReport {
    let ids = report.findings.iter_mut().enumerate().map(|(number, finding)| {
        (std::mem::replace(&mut finding.id, number.to_string()), number.to_string())
    });
    let numbers: foldhash::HashMap<_, _> = ids.collect();
    for file in &mut report.files {
        file.findings = file.findings.iter().filter_map(|id| numbers.get(id).cloned()).collect();
    }
    report
}
