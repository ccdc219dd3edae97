//! All that the rules may consult.

use std::path::Path;
use std::sync::Arc;

use foldhash::{HashMap, HashSet};
use parking_lot::Mutex;

use super::{Review, Trodden};
use crate::citymap::City;
use crate::history::{History, Sources, Story};
use crate::pattern::pattern;
use crate::trace::{
    Action, Contact, Event, Harness, LineRange, Loss, MarkKind, Outcome, StepDetail, StepId, Trace,
};

/// The story of a file that more steps used takes longer to work out than a review may.
const MOST_VISITS: u32 = 100;

pub struct Case<'a> {
    pub review: Review<'a>,
    pub trace: &'a Trace,
    pub city: &'a City,
    /// The steps that launched a subagent whose log is missing.
    pub unseen_launches: Vec<usize>,
    sources: Sources<'a>,
    history: &'a History,
    places: HashMap<&'a str, usize>,
    /// Every target is a guess, which says that the root is one, and nothing of the steps.
    is_root_guessed: bool,
    limits: Mutex<Vec<String>>,
}

impl<'a> Case<'a> {
    pub fn new(sources: Sources<'a>, history: &'a History, city: &'a City) -> Self {
        let review = Review::of(sources.trace.steps());
        let mut targets = review.steps.iter().flat_map(|step| &step.event.targets);
        let is_root_guessed = targets.all(|target| target.contact.weak);
        Self {
            unseen_launches: unseen_launches(sources.trace, &review),
            places: review.files.iter().map(|file| file.path).zip(0..).collect(),
            trace: sources.trace,
            limits: Mutex::default(),
            review,
            city,
            sources,
            history,
            is_root_guessed,
        }
    }

    /// Only a trusted one.
    pub fn root(&self) -> Option<&'a Path> {
        self.sources.root
    }

    pub fn event(&self, position: usize) -> &'a Event {
        self.review.steps[position].event
    }

    /// Such as `#4`.
    pub fn name(&self, position: usize) -> StepId {
        self.review.steps[position].id
    }

    pub fn file(&self, path: &str) -> Option<&Trodden<'a>> {
        self.places.get(path).map(|&place| &self.review.files[place])
    }

    /// Whether the log has all that the main agent was shown. If not, the user is told.
    pub fn shows_all_reads(&self) -> bool {
        let (session, marks) = (&self.trace.session, &self.trace.marks);
        let gap = if session.continues.is_some() {
            "This session continues another"
        } else if self.trace.has_lost(Loss::Start) {
            "The log lacks its start"
        } else if self.trace.has_lost(Loss::Records) {
            "A read may be among the records that were skipped"
        } else if marks.iter().all(|mark| mark.kind != MarkKind::UserMessage) {
            "The log has no prompt, and may lack its start"
        } else if matches!(session.harness, Harness::CopilotChat | Harness::Cursor) {
            "This editor hands open files to its agent with no step"
        } else {
            return true;
        };
        self.cannot_tell(format!("{gap}, so no file is said to be unread."));
        false
    }

    /// The edits that changed it, as far as the log tells. A formatter may have changed nothing,
    /// and a rewind may have restored the file.
    pub fn edits(&self, file: &Trodden<'a>) -> Vec<(usize, &'a Contact)> {
        let edits = file.edits.iter().zip(&file.contacts).map(|(at, contact)| (*at, *contact));
        edits.filter(|(at, contact)| self.is_likely(self.event(*at), contact)).collect()
    }

    /// The steps that edited files which the log does not name, as by a glob with no repository.
    pub fn unnamed_edits(&self) -> impl Iterator<Item = usize> {
        (0..self.review.steps.len()).filter(|&at| {
            let event = self.event(at);
            (event.action, event.outcome, event.undone) == (Action::Edit, Outcome::Ok, false)
                && event.targets.is_empty()
                && event.outside.is_empty()
                && !may_format(event)
        })
    }

    pub fn is_sure(&self, event: &Event, contact: &Contact) -> bool {
        self.is_likely(event, contact) && (!contact.weak || self.is_root_guessed)
    }

    fn is_likely(&self, event: &Event, contact: &Contact) -> bool {
        let is_placed = contact.whole || !contact.lines.is_empty();
        !event.undone
            && (!contact.weak
                || (event.outcome == Outcome::Ok && (is_placed || !may_format(event))))
    }

    /// By position. None where the log can no longer be read.
    pub fn details(
        &self,
        positions: impl IntoIterator<Item = usize>,
    ) -> HashMap<usize, StepDetail> {
        let mut positions: Vec<_> = positions.into_iter().collect();
        positions.sort_unstable();
        positions.dedup();
        let steps: Vec<_> = positions.iter().map(|&at| self.name(at)).collect();
        let details = self.sources.log.details(self.trace, &steps);
        let details = details.inspect_err(|error| self.cannot_tell(error.to_string()));
        positions.into_iter().zip(details.unwrap_or_default()).collect()
    }

    /// The whole text of the user's prompt that is the main agent's `mark`th mark.
    pub fn prompt(&self, mark: usize) -> Option<String> {
        self.sources.log.prompt(0, mark).ok().map(|prompt| prompt.text)
    }

    pub fn story(&self, file: &Trodden) -> Option<Arc<Story>> {
        (file.visits <= MOST_VISITS).then(|| self.history.story(self.sources, file.path).ok())?
    }

    /// The commit that the session started from.
    pub fn commit(&self, repository: &gix::Repository) -> Option<gix::ObjectId> {
        self.history.commit(repository, &self.trace.session)
    }

    /// Tells the user what was not looked for.
    pub fn cannot_tell(&self, sentence: impl Into<String>) {
        self.limits.lock().push(sentence.into());
    }

    pub fn limits(&self) -> Vec<String> {
        let mut limits = self.limits.lock().clone();
        limits.sort_unstable();
        limits.dedup();
        limits
    }
}

/// The first lines that a step wrote, or the place where it removed some.
pub fn first_lines(contact: &Contact) -> Option<LineRange> {
    let cut = || contact.splices.first().map(|splice| splice.at.max(1));
    let start = || contact.whole.then_some(1).filter(|_| contact.file_lines != Some(0));
    contact.lines.first().copied().or_else(|| cut().or_else(start).map(|at| LineRange(at, at)))
}

fn may_format(event: &Event) -> bool {
    pattern!(r"(?-u)fmt|format|prettier|black|isort|ruff|biome|lint|rubocop|--fix|--write")
        .is_match(&event.summary)
        || event.summary.ends_with('…')
}

fn unseen_launches(trace: &Trace, review: &Review) -> Vec<usize> {
    let marks = [&trace.marks].into_iter().chain(trace.agents.iter().map(|agent| &agent.marks));
    let launches = marks.zip(0..).flat_map(|(marks, agent)| {
        let launches = marks.iter().filter(|mark| mark.kind == MarkKind::Subagent);
        launches.map(move |mark| StepId { agent, seq: mark.seq })
    });
    let mut unseen: HashSet<_> = launches.collect();
    for (agent, parent) in trace.agents.iter().zip(parents(trace)) {
        unseen.remove(&StepId { agent: parent, seq: agent.launch_seq.unwrap_or(u32::MAX) });
    }
    (0..review.steps.len()).filter(|&at| unseen.contains(&review.steps[at].id)).collect()
}

/// For each subagent, the number of the agent that launched it.
pub fn parents(trace: &Trace) -> Vec<u32> {
    let numbers: HashMap<_, _> = trace.agents.iter().map(|agent| &*agent.id).zip(1..).collect();
    let parents = trace.agents.iter().map(|agent| numbers.get(agent.parent_id.as_deref()?));
    parents.map(|parent| parent.copied().unwrap_or(0)).collect()
}
