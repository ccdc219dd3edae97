//! The versions of one file, and of those that it was copied from or to.
//!
//! Each version has what the log shows of it, and one link from the version before. What is known
//! passes both ways along the links that nothing casts doubt on, and only that is certain.

mod dating;
mod family;
mod guesses;
mod printouts;
mod solver;
mod strokes;
mod weaver;

pub use strokes::Stroke;

use std::sync::OnceLock;

use super::authors::Concordance;
use super::change::Change;
use super::text::{Lexicon, Sketch};
use super::witness::Witnesses;
use super::{History, Sources, Tick};
use crate::adapters::LogError;
use crate::trace::{Contact, Loss, StepId};
use family::Family;
use printouts::Check;
use weaver::Weaver;

pub type NodeId = usize;

pub struct Story {
    pub(super) lexicon: Lexicon,
    pub(super) nodes: Vec<Node>,
    /// The file's own versions, in order.
    pub(super) own: Vec<NodeId>,
    pub(super) has_root: bool,
    /// Today's file is at hand, but was not written at a time that vouches for it.
    pub(super) is_undated: bool,
    /// Its first version is a text that another session found.
    pub(super) is_supposed: bool,
    /// The log was not saved as UTF-8.
    pub(super) has_lost_characters: bool,
    guesses_today: bool,
    pub(super) concordance: OnceLock<Concordance>,
}

/// One version of a file.
pub struct Node {
    pub from: Tick,
    /// After this, it lasts only if the link to the next version holds.
    pub until: Tick,
    pub link: Option<Link>,
    /// The step that made it, or looked at it.
    pub step: Option<StepId>,
    /// What that step read and wrote, as the trace has it.
    pub contacts: Vec<Contact>,
    pub known: Sketch,
    /// A whole text that fits, where `known` is not exact.
    pub guess: Option<Sketch>,
    pub stroke: Option<Stroke>,
    /// The file's next version.
    next: Option<NodeId>,
    /// What the log shows of this very version.
    shown: Sketch,
    /// What it suggests.
    hint: Option<Sketch>,
    checks: Vec<Check>,
}

pub struct Link {
    pub source: NodeId,
    pub kind: LinkKind,
    pub change: Change,
    pub doubt: Option<Doubt>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum LinkKind {
    /// The log shows nothing that bears on the file.
    Wait,
    /// The same, at a time when the user had the file to themselves, or up to today's file.
    OpenWait,
    Event,
}

/// Why a link may not hold.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Doubt {
    /// What the log shows on its two sides does not fit together. Nothing lifts this one.
    Contradicted,
    /// The step ran something that may have written the file.
    Stirred(StepId),
    /// The same, of a kind that is often undone again, as `git stash` is.
    Swapped(StepId),
    /// The step's change may not have happened.
    Unsure(StepId),
    /// This earlier step was still writing the file.
    Overlapped(StepId),
    OutsideSteps,
    Exposed,
    Rewound,
    OtherCheckout,
    /// Today's file was written later than the log accounts for.
    WrittenLater,
    /// The work tree may have differed from the commit.
    FromGit,
}

impl Story {
    pub(super) fn tell(history: &History, sources: Sources, path: &str) -> Result<Self, LogError> {
        let index = history.index(sources);
        let family = Family::gather(index, sources, path)?;
        let witnesses = Witnesses::of(history, sources);
        let weave =
            |dates_today| Weaver::weave(index, sources, &family, &witnesses, dates_today).solved();
        let mut web = weave(true);
        if web.belies_dates() {
            web = weave(false);
        }
        let supposed = history.supposed.lock().get(&family.members[0].key).cloned();
        let is_supposed = supposed.is_some_and(|first| web.suppose(first));
        web.guess();
        web.trace_strokes();
        let own = web.tracks.swap_remove(0);
        Ok(Self {
            lexicon: web.lexicon,
            nodes: web.nodes,
            has_root: sources.root.is_some(),
            is_undated: own.today.is_some() && own.anchor.is_none(),
            is_supposed,
            has_lost_characters: sources.trace.has_lost(Loss::Characters),
            guesses_today: own.guesses_today,
            own: own.nodes,
            concordance: OnceLock::new(),
        })
    }

    /// Whether the last version is today's file, for no better reason than that it fits.
    pub fn ends_on_undated_file(&self) -> bool {
        self.guesses_today && self.is_undated
    }

    /// Its place in `own`.
    pub(super) fn place_at(&self, tick: Tick) -> usize {
        self.own.partition_point(|node| self.nodes[*node].from <= tick) - 1
    }

    /// This version and those that it came from, under any name, the latest first.
    pub(super) fn lineage(&self, node: NodeId) -> impl Iterator<Item = NodeId> {
        std::iter::successors(Some(node), |node| Some(self.nodes[*node].link.as_ref()?.source))
    }
}

impl Node {
    /// The most that can be shown of it.
    pub fn best(&self) -> &Sketch {
        self.guess.as_ref().unwrap_or(&self.known)
    }

    pub fn doubt(&self) -> Option<Doubt> {
        self.link.as_ref()?.doubt
    }
}

/// A story while it is worked out.
struct Web {
    lexicon: Lexicon,
    /// Each comes after those that it is made from.
    nodes: Vec<Node>,
    /// As in the family.
    tracks: Vec<Track>,
}

/// One file of the family.
#[derive(Default)]
struct Track {
    nodes: Vec<NodeId>,
    today: Option<Sketch>,
    /// Today's file, or else git's.
    witness: Option<Sketch>,
    anchor: Option<Anchor>,
    /// Its last version is a guess, and that guess is `today`.
    guesses_today: bool,
}

/// The version that is today's file.
#[derive(Clone, Copy)]
struct Anchor {
    node: NodeId,
    /// Its date is earlier than the last edit's, by no more than clocks may differ.
    is_early: bool,
}
