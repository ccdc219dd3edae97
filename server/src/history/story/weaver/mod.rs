//! Lays out the versions of a family's files, clue by clue in the order of time.

mod facts;

use std::ops::Range;

use jiff::Timestamp;

use super::dating::{Dating, date};
use super::family::Family;
use super::{Anchor, Doubt, Link, LinkKind, Node, NodeId, Track, Web};
use crate::clue::{Fidelity, Reach};
use crate::history::change::Change;
use crate::history::index::{Account, Index};
use crate::history::naming::checkout;
use crate::history::text::{Lexicon, Sketch};
use crate::history::witness::{Blob, Witnesses};
use crate::history::{Sources, Tick};
use crate::log_path::LogPath;
use crate::trace::StepId;

pub struct Weaver<'a> {
    index: &'a Index,
    sources: Sources<'a>,
    family: &'a Family<'a>,
    witnesses: &'a Witnesses<'a>,
    web: Web,
    /// One for each track.
    threads: Vec<Thread>,
    now: Tick,
    /// The step at hand, unless this is between steps, and when it ended.
    step: Option<StepId>,
    ended: Option<Timestamp>,
    is_command: bool,
}

/// What is remembered of a track on the way.
#[derive(Default)]
struct Thread {
    reach: Reach,
    checkout: Option<String>,
    last_write: Option<Write>,
    /// How many of its last events were only doubts.
    doubts_in_a_row: usize,
    /// The agent's file tools have not seen it since a command wrote it.
    is_unseen: bool,
    /// As after `Fact::Exposed`.
    is_exposed: bool,
}

#[derive(Clone, Copy)]
struct Write {
    at: Tick,
    step: Option<StepId>,
    ended: Option<Timestamp>,
}

enum Happening<'a> {
    Aside(&'a Account),
    Rewind(&'a Range<u32>),
    Today(usize, Dating),
    Step(&'a Account),
    Stir(Reach),
}

impl<'a> Weaver<'a> {
    pub fn weave(
        index: &'a Index,
        sources: Sources<'a>,
        family: &'a Family<'a>,
        witnesses: &'a Witnesses<'a>,
        dates_today: bool,
    ) -> Web {
        let web = Web { lexicon: Lexicon::default(), nodes: Vec::new(), tracks: Vec::new() };
        let (now, threads) = (Tick::START, Vec::new());
        let mut weaver = Self {
            index,
            sources,
            family,
            witnesses,
            web,
            threads,
            now,
            step: None,
            ended: None,
            is_command: false,
        };

        let mut happenings: Vec<_> = index
            .asides
            .iter()
            .map(|aside| (Tick::before(aside.step), Happening::Aside(aside)))
            .collect();
        happenings.extend(
            index
                .rewinds
                .iter()
                .map(|undone| (Tick::before(undone.end), Happening::Rewind(undone))),
        );
        for track in 0..family.members.len() {
            let dating = weaver.start(track).filter(|_| dates_today);
            happenings.extend(
                dating.map(|dating| (Tick::before(dating.step), Happening::Today(track, dating))),
            );
        }
        happenings.extend(
            family.accounts().map(|account| (Tick::after(account.step), Happening::Step(account))),
        );
        happenings.extend(
            index.stirs.iter().map(|(step, reach)| (Tick::after(*step), Happening::Stir(*reach))),
        );
        happenings.sort_by_key(|(tick, _)| *tick);

        // A step's own account says where among its clues it stirred, and the index only that it did.
        let mut told = (Tick::START, Reach::empty());
        for (tick, happening) in happenings {
            let step = tick.steps_done().checked_sub(1).filter(|step| Tick::after(*step) == tick);
            (weaver.now, weaver.step, weaver.ended) =
                (tick, step.map(|step| index.steps[step as usize]), None);
            match happening {
                Happening::Aside(account) => _ = weaver.hear(account),
                Happening::Rewind(undone) => weaver.rewind(undone),
                Happening::Today(track, dating) => weaver.anchor(track, dating),
                Happening::Step(account) => told = (tick, weaver.hear(account)),
                Happening::Stir(reach) if told.0 == tick => weaver.stir(reach - told.1),
                Happening::Stir(reach) => weaver.stir(reach),
            }
        }
        weaver.finish()
    }

    /// A file's last version lasts to the end, unless it is exposed.
    fn finish(mut self) -> Web {
        (self.now, self.step) = (Tick::before(self.index.steps.len() as u32), None);
        for track in 0..self.threads.len() {
            if self.threads[track].is_exposed {
                self.doubt(track, Doubt::Exposed);
            }
        }
        self.web
    }

    /// Opens a track with git's text, and looks at today's file.
    fn start(&mut self, track: usize) -> Option<Dating> {
        let (member, lexicon) = (&self.family.members[track], &mut self.web.lexicon);
        let today = self.witnesses.today(&member.path).filter(|_| !member.is_committed);
        let text = today.as_ref().and_then(|today| today.text.as_deref());
        let is_foreign = today.is_some() && text.is_none();
        let blob = self.witnesses.blob(&member.path).map(|blob| match blob {
            Blob::Absent => Sketch::absent(),
            // Git may change line ends on the way to the work tree.
            Blob::Text(blob)
                if text.is_some_and(|text| text.contains("\r\n")) && !blob.contains('\r') =>
            {
                lexicon.whole(&blob, Fidelity::Normalised)
            }
            Blob::Text(blob) => lexicon.whole(&blob, Fidelity::Exact),
        });
        let sketch = text.map(|text| lexicon.whole(text, Fidelity::Exact));
        let witness = sketch.clone().or_else(|| blob.clone().filter(|blob| !blob.is_absent()));
        lexicon.suspects_bom |= is_foreign;
        lexicon.suspects_crlf |=
            track == 0 && witness.is_none() && self.index.names.0.ignores_case();

        let link = blob.map(|blob| {
            self.web.nodes.push(Node { shown: blob, ..Node::new(Tick::START, None) });
            let source = self.web.nodes.len() - 1;
            Link {
                source,
                kind: LinkKind::Event,
                change: Change::None,
                doubt: Some(Doubt::FromGit),
            }
        });
        self.web.nodes.push(Node::new(Tick::START, link));
        self.web.tracks.push(Track {
            nodes: vec![self.web.nodes.len() - 1],
            today: sketch,
            witness,
            ..Track::default()
        });
        let committed = Reach::COMMITTED | Reach::WORK_TREE | Reach::ANY_FILE;
        let reach = if member.is_committed { committed } else { Reach::covering(&member.key) };
        let is_exposed = self.witnesses.is_edited_by_another_name(&member.path);
        self.threads.push(Thread { reach, is_exposed, ..Thread::default() });
        date(
            today.as_ref().filter(|_| !is_foreign)?,
            &member.key,
            self.family,
            self.index,
            self.sources,
        )
    }

    fn anchor(&mut self, track: usize, Dating { is_early, is_late, .. }: Dating) {
        let root =
            LogPath::new(&self.sources.root.map(|root| root.to_string_lossy()).unwrap_or_default());
        let session = LogPath::new(self.sources.trace.session.cwd.as_deref().unwrap_or_default());
        let last_checkout = self.threads[track].checkout.as_deref().unwrap_or(checkout(&session));
        if last_checkout != checkout(&root) {
            return;
        }
        let source = self.last(track);
        let doubt = (self.threads[track].is_exposed.then_some(Doubt::Exposed))
            .or(is_late.then_some(Doubt::WrittenLater));
        let node = self.push(
            track,
            self.now,
            Link { source, kind: LinkKind::OpenWait, change: Change::None, doubt },
        );
        self.web.nodes[node].shown = self.web.tracks[track].today.clone().unwrap_or_default();
        self.web.tracks[track].anchor = Some(Anchor { node, is_early });
    }

    fn rewind(&mut self, undone: &Range<u32>) {
        for track in 0..self.threads.len() {
            if self.threads[track]
                .last_write
                .is_some_and(|write| write.at > Tick::before(undone.start))
            {
                self.doubt(track, Doubt::Rewound);
            }
        }
    }

    fn stir(&mut self, reach: Reach) {
        let doubt = match self.step {
            Some(step) if reach.contains(Reach::WORK_TREE) => Doubt::Swapped(step),
            Some(step) => Doubt::Stirred(step),
            None => Doubt::OutsideSteps,
        };
        for track in 0..self.threads.len() {
            if self.threads[track].reach.intersects(reach) {
                self.doubt(track, doubt);
            }
        }
    }

    /// Something may have changed the file just now.
    fn doubt(&mut self, track: usize, doubt: Doubt) {
        // Today's date shows that nothing did.
        if self.web.tracks[track].anchor.is_some() {
            return;
        }
        let row = self.threads[track].doubts_in_a_row;
        let is_plain = |doubt| matches!(doubt, Some(Doubt::Stirred(_) | Doubt::OutsideSteps));
        if let [.., wait, last] = self.web.tracks[track].nodes[..]
            && row >= 2
            && self.web.nodes[wait].doubt().is_none()
            && is_plain(Some(doubt))
            && is_plain(self.web.nodes[last].doubt())
        {
            // Nothing is known between the first of a row and the last, so the last one moves on.
            (self.web.nodes[wait].from, self.web.nodes[wait].until) =
                (self.just_before(), self.now);
            let last = &mut self.web.nodes[last];
            (last.from, last.until) = (self.now, self.now);
            return last.link.iter_mut().for_each(|link| link.doubt = Some(doubt));
        }
        let source = self.current(track);
        self.push(
            track,
            self.now,
            Link { source, kind: LinkKind::Event, change: Change::None, doubt: Some(doubt) },
        );
        self.threads[track].doubts_in_a_row = row + 1;
    }

    /// The version that the happening at hand finds.
    fn current(&mut self, track: usize) -> NodeId {
        let (source, before) = (self.last(track), self.just_before());
        let since = self.web.nodes[source].until;
        let node = if since >= before { source } else { self.wait(track, since, before) };
        self.web.nodes[node].until = self.now;
        self.threads[track].doubts_in_a_row = 0;
        node
    }

    fn wait(&mut self, track: usize, since: Tick, until: Tick) -> NodeId {
        let turns = &self.index.turns;
        let next_turn =
            turns.get(turns.partition_point(|turn| *turn == 0 || Tick::before(*turn) <= since));
        let is_open = next_turn.is_some_and(|turn| Tick::before(*turn) <= until);
        let is_exposed = self.threads[track].is_exposed && self.web.tracks[track].anchor.is_none();
        // The user may have committed.
        let doubt = (is_open && self.family.members[track].is_committed)
            .then_some(Doubt::OutsideSteps)
            .or(is_exposed.then_some(Doubt::Exposed));
        let kind = if is_open { LinkKind::OpenWait } else { LinkKind::Wait };
        self.push(
            track,
            until,
            Link { source: self.last(track), kind, change: Change::None, doubt },
        )
    }

    fn push(&mut self, track: usize, from: Tick, link: Link) -> NodeId {
        let (last, node) = (self.last(track), self.web.nodes.len());
        self.web.nodes[last].next = Some(node);
        self.web.nodes.push(Node {
            until: self.now,
            step: self.step,
            ..Node::new(from, Some(link))
        });
        self.web.tracks[track].nodes.push(node);
        self.threads[track].doubts_in_a_row = 0;
        node
    }

    fn last(&self, track: usize) -> NodeId {
        let nodes = &self.web.tracks[track].nodes;
        nodes[nodes.len() - 1]
    }

    fn just_before(&self) -> Tick {
        if self.step.is_some() { Tick::before(self.now.steps_done() - 1) } else { self.now }
    }
}

impl Node {
    fn new(from: Tick, link: Option<Link>) -> Self {
        Self {
            from,
            until: from,
            link,
            step: None,
            contacts: Vec::new(),
            known: Sketch::default(),
            guess: None,
            stroke: None,
            next: None,
            shown: Sketch::default(),
            hint: None,
            checks: Vec::new(),
        }
    }
}
