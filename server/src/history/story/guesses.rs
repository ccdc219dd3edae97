//! Reconstructions: whole texts that fit all that is known of a version.

use super::{Doubt, Link, LinkKind, NodeId, Web};
use crate::clue::Fidelity;
use crate::history::Blob;
use crate::history::text::Sketch;

impl Web {
    /// Offers a first text for the file that was asked for. True if it is taken.
    pub(super) fn suppose(&mut self, first: Blob) -> bool {
        let text = match first {
            Blob::Absent => Sketch::absent(),
            Blob::Text(text) => self.lexicon.whole(&text, Fidelity::Normalised),
        };
        self.offer(self.tracks[0].nodes[0], text)
    }

    /// The first text that fits is taken, so the likelier ways are tried first.
    pub(super) fn guess(&mut self) {
        // Where the log contradicts itself, the user's own turn is the likeliest time for a change.
        self.guess_forwards(|link| {
            link.kind == LinkKind::OpenWait && link.doubt == Some(Doubt::Contradicted)
        });
        self.guess_backwards();
        self.guess_forwards(|_| false);
        // Today's file usually holds every edit already, so none is ever replayed onto it.
        for track in 0..self.tracks.len() {
            if let (Some(last), Some(today)) =
                (self.tracks[track].nodes.last(), &self.tracks[track].today)
            {
                self.tracks[track].guesses_today = self.offer(*last, today.clone());
            }
        }
        self.guess_backwards();
    }

    fn guess_forwards(&mut self, is_barred: impl Fn(&Link) -> bool) {
        for node in 0..self.nodes.len() {
            if !self.lacks_text(node) {
                continue;
            }
            let source = self.nodes[node]
                .link
                .as_ref()
                .filter(|link| !is_barred(link))
                .map(|link| link.source);
            let old =
                source.map(|source| self.nodes[source].best().clone()).filter(Sketch::is_whole);
            let new = old.and_then(|old| self.across(node, &old).ok());
            new.into_iter()
                .chain(self.nodes[node].hint.clone())
                .for_each(|text| _ = self.offer(node, text));
            for check in 0..self.nodes[node].checks.len() {
                if self.lacks_text(node)
                    && let Some(hint) = self.nodes[node].checks[check].hint(&mut self.lexicon)
                {
                    self.offer(node, hint);
                }
            }
        }
    }

    fn guess_backwards(&mut self) {
        for node in (0..self.nodes.len()).rev() {
            let (new, link) = (self.nodes[node].best(), self.nodes[node].link.as_ref());
            if let Some(link) = link.filter(|link| new.is_whole() && self.lacks_text(link.source)) {
                let old = link.change.guess_backward(new, &mut self.lexicon);
                self.offer(link.source, old);
            }
        }
    }

    /// True if it is taken.
    fn offer(&mut self, node: NodeId, mut text: Sketch) -> bool {
        let version = &self.nodes[node];
        let fits = self.lacks_text(node)
            && text.is_whole()
            && text.learn(&version.known).is_ok()
            && version.checks.iter().all(|check| check.allows(&text, &self.lexicon));
        if fits {
            self.nodes[node].guess = Some(text);
        }
        fits
    }

    fn lacks_text(&self, node: NodeId) -> bool {
        self.nodes[node].guess.is_none() && !self.lexicon.is_exact(&self.nodes[node].known)
    }
}
