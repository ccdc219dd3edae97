//! Which steps and files matter most to a question.

use std::cmp::Reverse;

use foldhash::{HashMap, HashSet};

use super::Wanted;
use crate::pattern::pattern;
use crate::repo_path::file_name;
use crate::review::{Review, Trodden};
use crate::rpc::protocol::Attachment;
use crate::trace::{Action, StepId, Touch};

const NAMED: u32 = 4_000;
const AT_PLAYHEAD: u32 = 3_000;
const STILL_FAILING: u32 = 2_600;
/// It carries the agent's closing words.
const LAST: u32 = 2_400;
const DESERVES_DETAIL: u32 = 150;

pub struct RankedStep {
    pub position: usize,
    pub deserves_detail: bool,
}

/// Within a kind, each step counts for a little less than the one after it, so that a thousand
/// failures leave room for some edits.
pub fn steps(review: &Review, wanted: &Wanted) -> Vec<RankedStep> {
    let named: HashSet<StepId> = pattern!(r"#(?:a[0-9]+\.)?[0-9]+")
        .find_iter(wanted.question)
        .filter_map(|name| name.as_str().parse().ok())
        .collect();
    let focus = focus(review, wanted);
    let failing: HashSet<_> = review.failing().filter_map(|failure| failure.steps.last()).collect();
    let current = (wanted.view.playhead as usize).min(review.steps.len()).checked_sub(1);
    let mut seen_of_kind = HashMap::<u32, u32>::default();
    let mut scored = Vec::with_capacity(review.steps.len());
    for (position, step) in review.steps.iter().enumerate().rev() {
        let event = step.event;
        let is_on_focus = || event.targets.iter().any(|target| focus.contains(&*target.path));
        let kind = match event.action {
            _ if named.contains(&step.id) => NAMED,
            _ if failing.contains(&position) => STILL_FAILING,
            _ if position + 1 == review.steps.len() => LAST,
            Action::Edit if is_on_focus() => 2_000,
            _ if event.is_failure() => 1_200,
            Action::Edit => 1_000,
            _ if is_on_focus() => 600,
            Action::Verify => 400,
            Action::Read => 140,
            _ => 120,
        };
        let later = seen_of_kind.entry(kind).or_default();
        let outside_lens = wanted.view.lens.is_some_and(|agent| agent != step.id.agent);
        let by_kind = kind * 16 / (16 + *later) / if outside_lens { 2 } else { 1 };
        *later += 1;
        let distance = current.map(|current| current.abs_diff(position));
        let by_place =
            distance.map_or(0, |distance| AT_PLAYHEAD as usize / (1 + 2 * distance)) as u32;
        scored.push((Reverse(by_kind.max(by_place)), Reverse(position)));
    }
    scored.sort_unstable();
    let ranked = scored.into_iter().map(|(Reverse(score), Reverse(position))| RankedStep {
        position,
        deserves_detail: score >= DESERVES_DETAIL,
    });
    ranked.collect()
}

/// Those in question, then the edited, the read and the merely seen; each kind by its visits.
pub fn files<'a>(review: &'a Review<'a>, wanted: &Wanted) -> Vec<&'a Trodden<'a>> {
    let focus = focus(review, wanted);
    let mut files: Vec<_> = review.files.iter().collect();
    let weight = |file: &Trodden| -> (bool, Touch, u32, usize) {
        (focus.contains(file.path), file.touch, file.visits, file.last_touch)
    };
    files.sort_by_cached_key(|file| Reverse(weight(file)));
    files
}

/// The files that the user pinned or attached.
pub fn pointed_at<'a>(wanted: &'a Wanted) -> impl Iterator<Item = &'a str> {
    let attached = wanted.attachments.iter().filter_map(|attachment| match attachment {
        Attachment::File { path } | Attachment::Selection { path, .. } => Some(path.as_str()),
        Attachment::Picture { .. } | Attachment::Step { .. } => None,
    });
    attached.chain(wanted.view.selection.as_deref())
}

/// Those, and the touched files that the question names.
fn focus<'a>(review: &'a Review, wanted: &'a Wanted) -> HashSet<&'a str> {
    let is_gap = |c: char| !(c.is_alphanumeric() || "._-".contains(c));
    let words: HashSet<_> =
        wanted.question.split(is_gap).map(|w| w.trim_end_matches('.')).collect();
    let named =
        review.files.iter().map(|file| file.path).filter(|path| words.contains(file_name(path)));
    named.chain(pointed_at(wanted)).collect()
}
