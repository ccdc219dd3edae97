//! Passes what is known along the links, and settles which links to doubt.

use super::printouts::Basis;
use super::{Doubt, Link, LinkKind, NodeId, Web};
use crate::history::change::Change;
use crate::history::text::{Conflict, Sketch};

/// Each round settles all that it can see, so that few are needed.
const MAX_ROUNDS: usize = 16;
/// How often what is known may turn round, as it does at each copy.
const MAX_SWEEPS: usize = 4;

impl Web {
    pub(super) fn solved(mut self) -> Self {
        self.place_printouts(Basis::Command);
        for _ in 0..MAX_ROUNDS {
            let is_settled = self.spread()
                && !self.heed_checks()
                && !self.try_doubts()
                && !self.place_printouts(Basis::Known);
            if is_settled {
                return self;
            }
        }
        for node in &mut self.nodes {
            node.known = node.shown.clone();
            node.link.iter_mut().for_each(|link| link.doubt = Some(Doubt::Contradicted));
        }
        self
    }

    /// Whether the log shows a file changing after the date of today's, or before an early one.
    pub(super) fn belies_dates(&self) -> bool {
        self.tracks.iter().filter_map(|track| track.anchor).any(|anchor| {
            let later = std::iter::successors(Some(anchor.node), |node| self.nodes[*node].next);
            later
                .skip(usize::from(!anchor.is_early))
                .any(|node| self.nodes[node].doubt() == Some(Doubt::Contradicted))
        })
    }

    /// What the link into `node` makes of `old`.
    pub(super) fn across(&mut self, node: NodeId, old: &Sketch) -> Result<Sketch, Conflict> {
        let Some(Link { source, change, .. }) = &self.nodes[node].link else {
            return Ok(Sketch::default());
        };
        let version =
            |wanted: NodeId| if wanted == *source { old } else { &self.nodes[wanted].known };
        change.forward(old, version, &mut self.lexicon)
    }

    pub(super) fn source(&self, node: NodeId) -> Option<NodeId> {
        Some(self.nodes[node].link.as_ref()?.source)
    }

    /// Starts afresh from what is shown. False if it met a conflict, and so doubted more links.
    fn spread(&mut self) -> bool {
        self.nodes.iter_mut().for_each(|node| node.known = node.shown.clone());
        // Whether each version has learned anything that it has not passed on, and not passed back.
        let mut to_pass_back = vec![true; self.nodes.len()];
        let mut to_pass_on = to_pass_back.clone();
        let mut is_sound = true;
        for sweep in 0..MAX_SWEEPS {
            for node in 0..self.nodes.len() {
                let Some(source) = self.trusted_source(node) else { continue };
                let has_many = matches!(
                    self.nodes[node].link,
                    Some(Link { change: Change::Assembled(_), .. })
                );
                if !to_pass_on[source] && !has_many {
                    continue;
                }
                let new = self.across(node, &self.nodes[source].known.clone());
                match new.and_then(|new| self.nodes[node].known.learn(&new)) {
                    Ok(true) => (to_pass_on[node], to_pass_back[node]) = (true, true),
                    Ok(false) => {}
                    // In the first sweep, nothing has come from later versions yet.
                    Err(Conflict) => is_sound &= !self.contradict(node, sweep > 0),
                }
            }
            to_pass_on.fill(false);
            for node in (0..if is_sound { self.nodes.len() } else { 0 }).rev() {
                let Some(source) = self.trusted_source(node).filter(|_| to_pass_back[node]) else {
                    continue;
                };
                let (Some(link), known) = (&self.nodes[node].link, &self.nodes[node].known) else {
                    continue;
                };
                let settled = &self.nodes[source].known;
                if self.lexicon.is_exact(settled) {
                    continue;
                }
                let old = link.change.backward(known, &mut self.lexicon);
                match self.nodes[source].known.learn(&old) {
                    Ok(true) => (to_pass_on[source], to_pass_back[source]) = (true, true),
                    Ok(false) => {}
                    Err(Conflict) => is_sound &= !self.contradict(node, true),
                }
            }
            to_pass_back.fill(false);
            if !is_sound || !to_pass_on.contains(&true) {
                break;
            }
        }
        is_sound
    }

    fn trusted_source(&self, node: NodeId) -> Option<NodeId> {
        self.nodes[node].link.as_ref().filter(|link| link.doubt.is_none()).map(|link| link.source)
    }

    /// Something changed the file out of the log's sight: at any time since it was last shown whole
    /// or, if `is_later_too`, until it next is. True if that doubts any more links.
    pub(super) fn contradict(&mut self, node: NodeId, is_later_too: bool) -> bool {
        let is_wait = |kind| kind != LinkKind::Event;
        let mut links = vec![node];
        links.extend(self.links_before(node).into_iter().filter(|link| self.is_of(*link, is_wait)));
        links.extend(
            self.links_after(node)
                .into_iter()
                .filter(|link| is_later_too && self.is_of(*link, is_wait)),
        );
        self.set_contradicted(&links)
    }

    /// Carries whole texts across the doubted links. Where one arrives at a text that is known, and
    /// is that text, nothing came between after all. True if any doubt was lifted or added.
    fn try_doubts(&mut self) -> bool {
        let mut carried: Vec<Option<Sketch>> = vec![None; self.nodes.len()];
        let (mut confirmed, mut refuted) = (Vec::new(), Vec::new());
        for node in 0..self.nodes.len() {
            let Some(source) = self.source(node) else { continue };
            let known = &self.nodes[source].known;
            let old = match self.nodes[node].doubt() {
                Some(Doubt::Contradicted) => None,
                Some(_) if known.is_whole() => Some(known.clone()),
                _ => carried[source].clone(),
            };
            let Some(old) = old else { continue };
            let new = self.across(node, &old).and_then(|mut new| {
                let is_whole = new.is_whole();
                new.learn(&self.nodes[node].known).map(|_| is_whole.then_some(new))
            });
            match new {
                Ok(Some(_)) if self.nodes[node].known.is_whole() => confirmed.push(node),
                Ok(new) => carried[node] = new,
                Err(Conflict) => refuted.push(node),
            }
        }
        let lifted = confirmed.into_iter().filter(|node| self.confirm(*node)).count();
        lifted + refuted.into_iter().filter(|node| self.refute(*node)).count() > 0
    }

    fn confirm(&mut self, end: NodeId) -> bool {
        let way = self.way_to(end);
        let is_swap = |doubt| matches!(doubt, Some(Doubt::Swapped(_)));
        let swaps = way.iter().filter(|node| is_swap(self.nodes[**node].doubt())).count();
        let mut has_lifted = false;
        for node in way {
            let Some(link) = &mut self.nodes[node].link else { continue };
            // Two swaps may have cancelled out.
            has_lifted |= link.doubt.take_if(|doubt| swaps < 2 || !is_swap(Some(*doubt))).is_some();
            if link.change.erases() {
                break;
            }
        }
        has_lifted
    }

    /// The doubted links may be to blame, but so may the user, whenever they had the chance.
    fn refute(&mut self, end: NodeId) -> bool {
        let mut links = self.way_to(end);
        let has_suspect = links.iter().any(|node| {
            self.nodes[*node].doubt().is_some_and(|doubt| doubt != Doubt::WrittenLater)
        });
        links.extend(links.last().map(|first| self.links_before(*first)).unwrap_or_default());
        if !self.nodes[end].shown.is_whole() {
            links.extend(self.links_after(end));
        }
        links.retain(|link| {
            self.is_of(*link, |kind| {
                kind == LinkKind::OpenWait || (kind == LinkKind::Wait && !has_suspect)
            })
        });
        self.set_contradicted(&links)
    }

    /// The links that a text was carried along, the last first. A link goes by its version.
    fn way_to(&self, end: NodeId) -> Vec<NodeId> {
        let earlier = |node: &NodeId| {
            self.source(*node).filter(|source| !self.nodes[*source].known.is_whole())
        };
        std::iter::successors(Some(end), earlier).collect()
    }

    /// Those that pass what is known on to this link.
    fn links_before(&self, node: NodeId) -> Vec<NodeId> {
        let earlier = |node: &NodeId| {
            self.source(*node)
                .filter(|source| !self.nodes[*source].shown.is_whole() && self.passes(*source))
        };
        std::iter::successors(Some(node), earlier).skip(1).collect()
    }

    /// Those that pass what is known back to this version.
    fn links_after(&self, node: NodeId) -> Vec<NodeId> {
        let later = |node: &NodeId| {
            let next = self.nodes[*node].next.filter(|_| !self.nodes[*node].shown.is_whole())?;
            (self.source(next) == Some(*node) && self.passes(next)).then_some(next)
        };
        std::iter::successors(Some(node), later).skip(1).collect()
    }

    fn passes(&self, node: NodeId) -> bool {
        let link = self.nodes[node].link.as_ref();
        link.is_some_and(|link| {
            link.doubt.is_none() && !matches!(link.change, Change::Overwritten | Change::Unknown(_))
        })
    }

    fn is_of(&self, node: NodeId, is_wanted: impl Fn(LinkKind) -> bool) -> bool {
        self.nodes[node].link.as_ref().is_some_and(|link| is_wanted(link.kind))
    }

    fn set_contradicted(&mut self, links: &[NodeId]) -> bool {
        let set = |node: &&NodeId| {
            let link = self.nodes[**node].link.as_mut();
            link.is_some_and(|link| {
                link.doubt.replace(Doubt::Contradicted) != Some(Doubt::Contradicted)
            })
        };
        links.iter().filter(set).count() > 0
    }
}
