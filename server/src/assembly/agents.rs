//! Ties each subagent to the call that launched it.

use foldhash::{HashMap, HashSet};
use jiff::Timestamp;

use super::LogFile;
use super::strand::{PlacedMark, Step, Strand, gather};
use crate::recording::fingerprint;
use crate::trace::{Mark, MarkKind, Outcome};

/// The main agent, then the subagents in order of launch.
pub fn link<'a>(files: &[LogFile<'a>]) -> Vec<Strand<'a>> {
    let mut strands = gather(files);
    find_launches(&mut strands);
    let mut strands = in_order_of_launch(strands);
    let launches: HashSet<_> =
        strands[1..].iter().filter_map(|child| Some((child.parent, child.launch?))).collect();
    for (index, strand) in strands.iter_mut().enumerate() {
        mark_launches(strand, |seq| launches.contains(&(index, seq)));
    }
    strands
}

fn find_launches(strands: &mut [Strand]) {
    if strands.len() == 1 {
        return;
    }
    let (mut by_child, mut by_key) = (HashMap::default(), HashMap::default());
    for (parent, strand) in strands.iter().enumerate() {
        for (seq, &Step { call, .. }) in strand.steps.iter().enumerate() {
            by_key.entry(call.key).or_insert((parent, seq, call));
            for child in &call.launched {
                by_child.entry(child.as_str()).or_insert((parent, seq, call));
            }
        }
    }
    for child in &mut strands[1..] {
        let by_name = |name| by_key.get(&fingerprint(name)).or_else(|| by_child.get(name));
        let named = child.thread.launched_by.as_deref().and_then(by_name);
        let launch = named.or_else(|| by_child.get(child.id.as_str())).copied();
        let task = launch.filter(|(_, _, call)| call.is_launch).map(|(_, _, call)| &*call.summary);
        let first_prompt = child.thread.marks.iter().find_map(|mark| mark.note.as_deref());
        let mut labels = [task, child.thread.label.as_deref(), first_prompt].into_iter().flatten();
        child.label = labels.find(|label| !label.is_empty()).unwrap_or(&child.id).to_owned();
        if let Some((parent, seq, _)) = launch {
            (child.parent, child.launch) = (parent, Some(seq));
        }
    }
}

fn in_order_of_launch(strands: Vec<Strand>) -> Vec<Strand> {
    let mut children = vec![Vec::new(); strands.len()];
    for (child, strand) in strands.iter().enumerate().skip(1) {
        children[strand.parent].push(child);
    }
    // Parents come before their children, so a stable sort by time keeps them there.
    let mut order: Vec<(Option<Timestamp>, usize)> = vec![(None, 0)];
    let mut next = 0;
    while let Some(&(parent_time, parent)) = order.get(next) {
        children[parent].sort_by_key(|child| strands[*child].launch.unwrap_or(usize::MAX));
        order.extend(children[parent].iter().map(|&child| {
            let launch = strands[child].launch.map(|seq| strands[parent].steps[seq]);
            let time =
                launch.or(strands[child].steps.first().copied()).and_then(|step| step.call.time);
            (time.max(parent_time), child)
        }));
        next += 1;
    }
    order.sort_by_key(|(time, _)| *time);

    // Logs that claim to have launched each other are not reached, and so are left out.
    let rank: HashMap<_, _> =
        order.iter().enumerate().map(|(rank, (_, old))| (*old, rank)).collect();
    let mut unranked: Vec<_> = strands.into_iter().map(Some).collect();
    let ranked = order.iter().filter_map(|(_, old)| unranked[*old].take());
    ranked.map(|strand| Strand { parent: rank[&strand.parent], ..strand }).collect()
}

fn mark_launches(strand: &mut Strand, has_child_at: impl Fn(usize) -> bool) {
    for (seq, Step { call, .. }) in strand.steps.iter().enumerate() {
        let found = has_child_at(seq);
        let missing = !found && call.is_launch && call.outcome() == Outcome::Ok;
        if found || missing {
            let note = Some(call.summary.to_string());
            let mark = Mark { seq: seq as u32, kind: MarkKind::Subagent, note };
            strand.marks.push(PlacedMark { mark, prompt: None });
        }
        strand.missing_children += usize::from(missing);
    }
    strand.marks.sort_by_key(|placed| placed.mark.seq);
}
