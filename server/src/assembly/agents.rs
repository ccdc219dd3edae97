//! Ties each subagent to the call that launched it.

use foldhash::{HashMap, HashSet};
use jiff::Timestamp;

use super::LogFile;
use crate::recording::{Call, Position, Thread, fingerprint};
use crate::trace::{Mark, MarkKind, Outcome};

/// One agent's run, wherever its records lie.
pub struct Strand<'a> {
    pub file: usize,
    pub thread: &'a Thread,
    pub calls: Vec<&'a Call>,
    pub id: String,
    pub label: String,
    /// An index into the strands, less than this one's own; the main agent has its own, 0.
    pub parent: usize,
    /// The parent's step.
    pub launch: Option<usize>,
    pub marks: Vec<(Mark, Position)>,
    /// Launches that worked, but whose subagents left no log here.
    pub missing_children: usize,
}

/// The main agent, then the subagents in order of launch.
pub fn link<'a>(files: &[LogFile<'a>]) -> Vec<Strand<'a>> {
    let mut strands = gather(files);
    find_launches(&mut strands);
    let mut strands = in_order_of_launch(strands);
    let launches: HashSet<_> =
        strands[1..].iter().filter_map(|child| Some((child.parent, child.launch?))).collect();
    for (index, strand) in strands.iter_mut().enumerate() {
        strand.add_marks(index == 0, |seq| launches.contains(&(index, seq)));
    }
    strands
}

/// A parent's log may repeat a child's records; the child's own log comes first, and wins.
fn gather<'a>(files: &[LogFile<'a>]) -> Vec<Strand<'a>> {
    let own = files.iter().enumerate().map(|(file, log)| {
        (file, &log.recording.threads[0], log.recording.facts.id_or_name(log.path))
    });
    let inline = files.iter().enumerate().flat_map(|(file, log)| {
        log.recording.threads[1..].iter().map(move |thread| (file, thread, thread.id.clone()))
    });
    let mut seen = HashSet::default();
    let distinct = own.chain(inline).filter(|(_, _, id)| seen.insert(id.clone()));
    let strand = |(file, thread, id): (usize, &'a Thread, String)| Strand {
        file,
        thread,
        calls: thread.calls.iter().map(|call| &files[file].recording.calls[call.0]).collect(),
        id,
        label: String::new(),
        parent: 0,
        launch: None,
        marks: Vec::new(),
        missing_children: 0,
    };
    distinct.map(strand).collect()
}

fn find_launches(strands: &mut [Strand]) {
    if strands.len() == 1 {
        return;
    }
    let (mut by_child, mut by_key) = (HashMap::default(), HashMap::default());
    for (parent, strand) in strands.iter().enumerate() {
        for (seq, &call) in strand.calls.iter().enumerate() {
            by_key.entry(call.key).or_insert((parent, seq, call));
            for child in &call.launched {
                by_child.entry(child.as_str()).or_insert((parent, seq, call));
            }
        }
    }
    for child in &mut strands[1..] {
        let named = child.thread.launched_by.as_deref().and_then(|id| by_key.get(&fingerprint(id)));
        let launch = named.or_else(|| by_child.get(child.id.as_str())).copied();
        let task = launch.filter(|(_, _, call)| call.is_launch).map(|(_, _, call)| &call.summary);
        let first_prompt = child.thread.marks.iter().find_map(|mark| mark.note.as_ref());
        let mut labels = [task, child.thread.label.as_ref(), first_prompt].into_iter().flatten();
        child.label = labels.find(|label| !label.is_empty()).unwrap_or(&child.id).clone();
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
            let launch = strands[child].launch.map(|seq| strands[parent].calls[seq]);
            let time = launch.or(strands[child].calls.first().copied()).and_then(|call| call.time);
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

impl Strand<'_> {
    /// A subagent's prompts come from its parent, so they are no user's turns.
    fn add_marks(&mut self, has_user: bool, has_child_at: impl Fn(usize) -> bool) {
        let own =
            self.thread.marks.iter().filter(|mark| has_user || mark.kind != MarkKind::UserMessage);
        self.marks.extend(own.map(|mark| {
            (Mark { seq: mark.seq as u32, kind: mark.kind, note: mark.note.clone() }, mark.position)
        }));
        for (seq, call) in self.calls.iter().enumerate() {
            let found = has_child_at(seq);
            let missing = !found && call.is_launch && call.outcome() == Outcome::Ok;
            if found || missing {
                let note = Some(call.summary.clone());
                self.marks.push((
                    Mark { seq: seq as u32, kind: MarkKind::Subagent, note },
                    Position::default(),
                ));
            }
            self.missing_children += usize::from(missing);
        }
        self.marks.sort_by_key(|(mark, _)| mark.seq);
    }
}
