//! The facts about a session as a whole, and about where the user stands in it.

use serde_json::{Value, json};

use super::Wanted;
use super::purse::{Purse, Section};
use crate::assistant::Sight;
use crate::assistant::text::excerpt;
use crate::review::Review;
use crate::secrets::mask;
use crate::trace::Touch;

const LONGEST_NAME: usize = 60;

/// `env` comes from the log alone, never from this process.
pub fn of(sight: &Sight, review: &Review, wanted: &Wanted, left_out: &mut Vec<String>) -> Value {
    let trace = sight.replay.trace();
    let session = trace.map(|trace| &trace.session);
    let name = |text: Option<&String>| text.map(|text| excerpt(text, LONGEST_NAME));
    let notes = excerpt(wanted.notes, wanted.budget / 8);
    left_out.extend((notes != mask(wanted.notes)).then(|| "the middle of the notes".to_owned()));
    let current = (wanted.view.playhead as usize).min(review.steps.len()).checked_sub(1);
    let lens = match wanted.view.lens {
        None => "all agents".to_owned(),
        Some(0) => "the main agent".to_owned(),
        Some(agent) => format!("subagent a{agent}"),
    };
    let touched = |touch| review.files.iter().filter(|file| file.touch == touch).count();
    json!({
        "env": {
            "repository": name(Some(&sight.replay.root().name)),
            "agent": session.map(|session| session.harness),
            "model": name(session.and_then(|session| session.model.as_ref())),
            "branch": name(session.and_then(|session| session.git_branch.as_ref())),
            "commit": name(session.and_then(|session| session.commit.as_ref())),
            "title": name(session.and_then(|session| session.title.as_ref())),
        },
        "custom": { "notes": notes },
        "node_vars": {
            "playhead": current.map_or("before the first step".to_owned(), |at| review.steps[at].id.to_string()),
            "selection": name(wanted.view.selection.as_ref()).unwrap_or_default(),
            "lens": lens,
            "stats": {
                "steps": review.steps.len(),
                "failed_steps": review.steps.iter().filter(|step| step.event.is_failure()).count(),
                "subagents": trace.map_or(0, |trace| trace.agents.len()),
                "files_edited": touched(Touch::Edit),
                "files_read": touched(Touch::Read),
                "files_only_hit": touched(Touch::Hit),
                "files_in_repository": sight.root.map(|_| sight.files().count()),
            },
        },
    })
}

/// What the rules found, so that a model need not work it out from a part of the steps.
pub fn review(review: &Review, most_tokens: usize) -> Value {
    let step = |position: usize| review.steps[position].id.to_string();
    let mut purse = Purse::new(most_tokens);
    let mut first_of = |items: Vec<Value>| {
        let all = items.len();
        let mut section = Section::new(items.into_iter().enumerate());
        section.fill(&mut purse, most_tokens / 2);
        let more =
            (all > section.len()).then(|| json!(format!("and {} more", all - section.len())));
        section.into_map().into_values().chain(more).collect::<Vec<_>>()
    };
    let failing = review.failing().map(|failure| {
        let last = failure.steps.last().copied().map(step);
        json!({ "check": excerpt(&failure.check.command, LONGEST_NAME), "step": last })
    });
    json!({
        "checks_still_failing": first_of(failing.collect()),
        "last_passing_check": review.last_pass.map_or("none".to_owned(), step),
        "edited_since": first_of(review.unverified().map(|file| file.path.into()).collect()),
    })
}
