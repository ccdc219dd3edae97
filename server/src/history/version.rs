//! A file at one moment, as it is shown, and why it is not certain.

use schemars::JsonSchema;
use serde::Serialize;
use ts_rs::TS;

use super::Tick;
use super::change::Change;
use super::story::{Doubt, LinkKind, NodeId, Story};
use super::text::{Line, Sketch};
use crate::clue::UNREADABLE;
use crate::trace::{LineRange, ranges};

const GAP: &str = "⋯\n";

/// How far a text can be relied on, from the least to the most.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, JsonSchema, TS)]
#[serde(rename_all = "lowercase")]
pub enum Reliance {
    /// There is nothing to show.
    Unknown,
    /// Only the parts that the log shows.
    Partial,
    /// A whole text that fits the log, and may be wrong.
    Reconstructed,
    Certain,
}

/// What is known of a file at one moment, without its text.
#[derive(Debug, Clone, PartialEq, Serialize, JsonSchema, TS)]
#[ts(optional_fields)]
pub struct Standing {
    pub reliance: Reliance,
    /// Why it is not certain, in a sentence or two for the user.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub reason: Option<String>,
    /// The file did not exist, and its text is empty.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    #[ts(as = "Option<_>", optional)]
    pub absent: bool,
}

#[derive(Clone, Copy)]
pub struct Version<'a> {
    pub(super) story: &'a Story,
    pub(super) tick: Tick,
    /// In the story's own versions.
    place: usize,
}

impl Story {
    pub fn at(&self, tick: Tick) -> Version<'_> {
        Version { story: self, tick, place: self.place_at(tick) }
    }
}

impl<'a> Version<'a> {
    pub fn standing(self) -> Standing {
        let reliance = self.reliance();
        let reason = (reliance < Reliance::Certain).then(|| self.reason());
        Standing { reliance, reason, absent: self.sketch().is_absent() }
    }

    /// With a mark on each line that is not known, and the numbers of those lines.
    pub fn text(self) -> (String, Vec<LineRange>) {
        let (sketch, lexicon) = (self.sketch(), &self.story.lexicon);
        if sketch.is_whole() {
            return (
                if sketch.is_absent() { String::new() } else { lexicon.text(sketch) },
                Vec::new(),
            );
        }
        let mut text = String::new();
        if let Some(scraps) = self.scraps() {
            text.push_str(GAP);
            scraps.iter().for_each(|scrap| text.extend([scrap.trim_end_matches('\n'), "\n", GAP]));
        } else if self.has_lines() {
            for line in sketch.lines.iter_from(0) {
                if line.is_known() { lexicon.write(line, &mut text) } else { text.push_str(GAP) }
            }
            text.push_str(if sketch.ends { "" } else { GAP });
        }
        let marks = (1..).zip(text.split_inclusive('\n')).filter(|(_, line)| *line == GAP);
        let mut gaps = marks.map(|(number, _)| LineRange(number, number)).collect();
        ranges::normalise(&mut gaps);
        (text, gaps)
    }

    /// Whether both are certain, and the same.
    pub fn is_surely(self, other: Self) -> bool {
        [self, other].iter().all(|version| version.reliance() == Reliance::Certain)
            && self.sketch().exists == other.sketch().exists
            && self.text() == other.text()
    }

    /// The fewest steps after which the file is shown as it is now.
    pub fn since(self) -> u32 {
        let Story { nodes, lexicon, .. } = self.story;
        if self.lapse().is_some() {
            return nodes[self.node()].until.next().steps_to_reach();
        }
        let goes_on = |pair: &&[NodeId]| {
            let (earlier, later) = (&nodes[pair[0]], &nodes[pair[1]]);
            let link = later.link.as_ref();
            let are_exact = lexicon.is_exact(&earlier.known) && lexicon.is_exact(&later.known);
            link.is_some_and(|link| link.kind != LinkKind::Event && link.doubt.is_none())
                && (are_exact || earlier.best().is_same(later.best()))
        };
        let same = self.story.own[..=self.place].windows(2).rev().take_while(goes_on).count();
        nodes[self.story.own[self.place - same]].from.steps_to_reach()
    }

    pub(super) fn node(self) -> NodeId {
        self.story.own[self.place]
    }

    pub(super) fn sketch(self) -> &'a Sketch {
        self.story.nodes[self.node()].best()
    }

    /// Whether its text has the file's own line numbers.
    pub(super) fn is_numbered(self) -> bool {
        self.sketch().is_whole() || (self.scraps().is_none() && self.has_lines())
    }

    fn reliance(self) -> Reliance {
        let Story { lexicon, nodes, has_lost_characters, .. } = self.story;
        let known = &nodes[self.node()].known;
        let is_garbled = || *has_lost_characters && lexicon.text(known).contains(UNREADABLE);
        match self.sketch() {
            _ if lexicon.is_exact(known) && self.lapse().is_none() && !is_garbled() => {
                Reliance::Certain
            }
            sketch if sketch.is_whole() => Reliance::Reconstructed,
            _ if self.has_lines() || self.scraps().is_some() => Reliance::Partial,
            _ => Reliance::Unknown,
        }
    }

    /// Why the version may have ended before this moment.
    fn lapse(self) -> Option<Doubt> {
        let next = self
            .story
            .own
            .get(self.place + 1)
            .filter(|_| self.tick > self.story.nodes[self.node()].until)?;
        self.story.nodes[*next].doubt()
    }

    fn has_lines(self) -> bool {
        self.sketch().lines.iter_from(0).any(Line::is_known)
    }

    /// What the change at hand took out or put in, if no text shows where.
    fn scraps(self) -> Option<Vec<&'a str>> {
        let Story { nodes, own, .. } = self.story;
        let of = |node: NodeId| {
            let is_placed =
                nodes[node].stroke.as_ref().is_some_and(|stroke| stroke.splices.is_some());
            Some(nodes[node].link.as_ref().filter(|_| !is_placed)?.change.scraps())
                .filter(|scraps| !scraps.is_empty())
        };
        let coming = own.get(self.place + 1).filter(|next| {
            nodes[**next].from == self.tick.next()
                && self.tick == Tick::before(self.tick.steps_done())
        });
        let made = || {
            own[..=self.place].iter().rev().find(|node| {
                nodes[**node].link.as_ref().is_none_or(|link| !matches!(link.change, Change::None))
            })
        };
        match coming.and_then(|next| of(*next)) {
            Some(scraps) => Some(scraps.into_iter().map(|(old, _)| old).collect()),
            None if self.tick > nodes[self.node()].until && self.has_lines() => None,
            None => Some(of(*made()?)?.into_iter().map(|(_, new)| new).collect()),
        }
    }

    fn reason(self) -> String {
        let Story { has_root, is_undated, is_supposed, nodes, .. } = self.story;
        let cause = match self.lapse() {
            Some(doubt) => explained(doubt),
            None if nodes[self.node()].known.is_whole() => {
                "The log does not show its exact line ends, indentation or encoding.".to_owned()
            }
            None => self.obstacle(),
        };
        match (has_root, is_undated) {
            _ if *is_supposed => {
                cause + " It is taken to have started as the other session found it."
            }
            (false, _) => {
                cause + " Only the log was used, since the repository is missing or not trusted."
            }
            (true, true) => cause + " Today's file does not date from the end of the session.",
            (true, false) => cause,
        }
    }

    /// The nearest thing that stands between this version and one that is known.
    fn obstacle(self) -> String {
        let Story { nodes, lexicon, .. } = self.story;
        let found = self.story.lineage(self.node()).find_map(|node| {
            let (link, step) = (nodes[node].link.as_ref()?, nodes[node].step);
            let is_lost = matches!(link.change, Change::Unknown(_) | Change::Overwritten)
                || lexicon.is_exact(&nodes[link.source].known);
            match (link.doubt, step) {
                (Some(doubt), _) => Some(explained(doubt)),
                (None, Some(step)) if is_lost => Some(format!(
                    "Step {step} changed it in a way that the log does not spell out."
                )),
                (None, _) => None,
            }
        });
        found.unwrap_or_else(|| "The log does not show all of it.".to_owned())
    }
}

fn explained(doubt: Doubt) -> String {
    match doubt {
        Doubt::Contradicted => {
            "Something outside the log changed it at about this time.".to_owned()
        }
        Doubt::Stirred(step) => format!("Step {step} ran something that may have changed it."),
        Doubt::Swapped(step) => format!("Step {step} ran a git command that may have changed it."),
        Doubt::Unsure(step) => {
            format!("The log does not show for sure what step {step} did to it.")
        }
        Doubt::Overlapped(step) => {
            format!("Step {step} was still running when a later one used it.")
        }
        Doubt::OutsideSteps => {
            "The user, a hook or a step that could not be read may have changed it.".to_owned()
        }
        Doubt::Exposed => {
            "It may have been changed through a link, or by a command in the background.".to_owned()
        }
        Doubt::Rewound => "The user rewound the session, which may have restored it.".to_owned(),
        Doubt::OtherCheckout => "The session used it in more than one worktree.".to_owned(),
        Doubt::WrittenLater => {
            "Something wrote it later in the session than the log shows.".to_owned()
        }
        Doubt::FromGit => {
            "The log does not show all of it, and nothing confirms the text in git.".to_owned()
        }
    }
}
