//! What each kind of clue adds to a track.

use std::sync::Arc;

use super::{Weaver, Write};
use crate::clue::{Clue, Extract, Fact, Fidelity, Ingredient, Printout, Reach};
use crate::effect::Subject;
use crate::history::change::{Change, Component, Hunks, Replacing};
use crate::history::index::Account;
use crate::history::naming::{below, checkout};
use crate::history::story::printouts::{Check, Showing};
use crate::history::story::{Doubt, Link, LinkKind, NodeId};
use crate::history::text::Sketch;
use crate::log_path::LogPath;
use crate::trace::Touch;

impl Weaver<'_> {
    /// Gives all that the account stirred.
    pub(super) fn hear(&mut self, account: &Account) -> Reach {
        let (family, mut stirred) = (self.family, Reach::empty());
        let unfinished: Vec<_> = self.threads.iter().map(|thread| thread.last_write).collect();
        (self.ended, self.is_command) = (account.ended, account.is_command);
        for (clue, scope) in &account.clues {
            match (clue, scope) {
                (Clue::File { subject, fact, is_sure }, Some(scope)) => {
                    for (track, member) in
                        family.members.iter().enumerate().filter(|(_, member)| !member.is_committed)
                    {
                        let Some((fact, is_as_sure)) = scope.applied(fact, &member.key) else {
                            continue;
                        };
                        if let Subject::File(file) = subject {
                            self.enter_checkout(track, file);
                        }
                        self.take(track, &fact, *is_sure && is_as_sure);
                    }
                }
                (Clue::Printout(printout), _) => self.printout(printout),
                (Clue::Status { folder, output }, _) => self.status(folder, output),
                (Clue::Stir(reach), _) => {
                    stirred |= *reach;
                    self.stir(*reach);
                }
                (Clue::File { .. }, None) => {}
            }
        }
        for (track, earlier) in unfinished.into_iter().enumerate() {
            self.note_contacts(track);
            if let Some(Write { step: Some(step), ended, .. }) = earlier
                && self.ended.is_some_and(|own| ended > Some(own))
                && self.web.nodes[self.last(track)].until == self.now
            {
                self.doubt(track, Doubt::Overlapped(step));
            }
        }
        stirred
    }

    fn take(&mut self, track: usize, fact: &Fact, is_sure: bool) {
        let lexicon = &mut self.web.lexicon;
        let change = match fact {
            Fact::Shows(sighting) => {
                let sketch = lexicon.sighted(sighting);
                self.threads[track].is_unseen = false;
                return self.show(track, sketch, is_sure);
            }
            Fact::IsAbsent => return self.show(track, Sketch::absent(), is_sure),
            Fact::Counts(breaks) => {
                let node = self.current(track);
                return self.web.nodes[node].checks.push(Check::Breaks(*breaks));
            }
            Fact::WasTamperedWith if self.threads[track].is_unseen => return,
            Fact::WasTamperedWith => {
                let node = self.follow(track, Change::None, None);
                return self.web.nodes[node].checks.push(Check::Tampered);
            }
            Fact::MayHaveChanged | Fact::Exposed => {
                self.threads[track].is_exposed |= matches!(fact, Fact::Exposed);
                self.threads[track].is_unseen = true;
                return self.doubt(track, self.step.map_or(Doubt::OutsideSteps, Doubt::Stirred));
            }
            Fact::Removed => return self.overwrite(track, Sketch::absent(), is_sure),
            Fact::Became(ingredients, fidelity) => {
                return self.rewrite(track, ingredients, *fidelity, is_sure);
            }
            Fact::Gained(ingredients) => match spelled(ingredients) {
                Some(text) => {
                    // Its line ends bear on all versions.
                    lexicon.whole(&text, Fidelity::Exact);
                    Change::Appended(text)
                }
                None => {
                    let own = Component::Lines(
                        self.current(track),
                        Extract::whole(LogPath::default()).window,
                    );
                    self.assembled(Some(own), ingredients)
                }
            },
            Fact::Patched(patch) => match Hunks::new(patch, lexicon) {
                Some(hunks) => return self.patch(track, hunks, is_sure),
                None => Change::Unknown(None),
            },
            Fact::Replaced(replacements, matching) => {
                Change::Replaced(Replacing::new(replacements, *matching, lexicon))
            }
            Fact::Streamed(script) => Change::Streamed(Arc::clone(script)),
            Fact::Ensured => Change::Ensured,
            Fact::Changed(command) => Change::Unknown(command.clone()),
        };
        self.write(track, change, is_sure);
    }

    fn rewrite(
        &mut self,
        track: usize,
        ingredients: &[Ingredient],
        fidelity: Fidelity,
        is_sure: bool,
    ) {
        if let Some(text) = spelled(ingredients) {
            let sketch = self.web.lexicon.whole(&text, fidelity);
            return self.overwrite(track, sketch, is_sure);
        }
        let (change, source) = match ingredients {
            [Ingredient::Lines(only)]
                if only.is_whole()
                    && let Some(source) = self.version_of(only) =>
            {
                (Change::None, Some(source))
            }
            _ => (self.assembled(None, ingredients), None),
        };
        let first_part = match &change {
            Change::Assembled(parts) => parts.iter().find_map(Component::version),
            _ => None,
        };
        let node = self.write(track, change, is_sure);
        if let (Some(link), Some(source)) = (&mut self.web.nodes[node].link, source.or(first_part))
        {
            link.source = source;
        }
    }

    fn assembled(&mut self, first: Option<Component>, ingredients: &[Ingredient]) -> Change {
        let rest = ingredients.iter().map(|ingredient| match ingredient {
            Ingredient::Text(text) => Some(Component::Text(text.clone())),
            Ingredient::Lines(extract) => {
                Some(Component::Lines(self.version_of(extract)?, extract.window.clone()))
            }
        });
        let parts: Option<_> = first.map(Some).into_iter().chain(rest).collect();
        parts.map_or(Change::Unknown(None), Change::Assembled)
    }

    fn patch(&mut self, track: usize, hunks: Hunks, is_sure: bool) {
        let (old, new) = (hunks.old.clone(), hunks.new.clone());
        self.show(track, old, is_sure);
        self.write(track, Change::Patched(Box::new(hunks)), is_sure);
        self.show(track, new, is_sure);
    }

    fn overwrite(&mut self, track: usize, text: Sketch, is_sure: bool) {
        self.write(track, Change::Overwritten, is_sure);
        self.show(track, text, is_sure);
    }

    fn write(&mut self, track: usize, change: Change, is_sure: bool) -> NodeId {
        let thread = &mut self.threads[track];
        thread.last_write = Some(Write { at: self.now, step: self.step, ended: self.ended });
        thread.is_unseen = self.is_command;
        self.follow(
            track,
            change,
            (!is_sure).then_some(self.step.map_or(Doubt::OutsideSteps, Doubt::Unsure)),
        )
    }

    fn follow(&mut self, track: usize, change: Change, doubt: Option<Doubt>) -> NodeId {
        let source = self.current(track);
        self.push(track, self.now, Link { source, kind: LinkKind::Event, change, doubt })
    }

    fn show(&mut self, track: usize, sketch: Sketch, is_sure: bool) {
        let node = self.current(track);
        if !is_sure {
            self.web.nodes[node].hint.get_or_insert(sketch);
        } else if self.web.nodes[node].shown.learn(&sketch).is_err() {
            let next = self.follow(track, Change::None, None);
            self.web.nodes[next].shown = sketch;
        }
    }

    fn printout(&mut self, printout: &Arc<Printout>) {
        if printout.is_choice {
            return self.chosen(printout).iter().for_each(|only| self.printout(only));
        }
        let tracks: Vec<_> =
            printout.parts.iter().map(|part| self.track_of(part.as_ref()?)).collect();
        let mut next = None;
        for (part, (track, extract)) in tracks.into_iter().zip(&printout.parts).enumerate().rev() {
            let found = track.zip(extract.as_ref()).map(|(track, extract)| {
                self.enter_checkout(track, &extract.file);
                (track, self.current(track))
            });
            if let Some((track, node)) = found {
                self.web.lexicon.notice(&printout.text);
                let showing =
                    Showing { printout: Arc::clone(printout), part, track, next, is_placed: false };
                self.web.nodes[node].checks.push(Check::Printed(showing));
            }
            next = found;
        }
    }

    /// Of `cat a || cat b`: the only one of the files that is there today, if it has such lines.
    fn chosen(&self, printout: &Printout) -> Option<Arc<Printout>> {
        let today = |extract: &Extract| self.witnesses.today(&self.index.names.path(&extract.file));
        let mut present =
            printout.parts.iter().flatten().filter_map(|extract| Some((extract, today(extract)?)));
        let ((extract, today), None) = (present.next()?, present.next()) else { return None };
        let held: foldhash::HashSet<_> = today.text.as_deref()?.lines().collect();
        let printed = || printout.text.lines().filter(|line| !line.trim().is_empty());
        (2 * printed().filter(|line| held.contains(line)).count() > printed().count()).then(|| {
            let (parts, text) = (vec![Some(extract.clone())], printout.text.clone());
            Arc::new(Printout { parts, text, is_choice: false, ..*printout })
        })
    }

    fn status(&mut self, folder: &LogPath, output: &str) {
        let family = self.family;
        for (committed, member) in
            family.members.iter().enumerate().filter(|(_, member)| member.is_committed)
        {
            let name = member.path.rsplit('/').next().unwrap_or_default();
            // Git spells other names in escapes.
            let is_clean =
                name.bytes().all(|byte| byte.is_ascii_graphic() && !b"\"\\".contains(&byte))
                    && !output.contains(name)
                    && checkout(folder).is_empty()
                    && self.index.names.key(folder).is_empty()
                    && below(&member.key, "").is_some();
            if let Some(track) = family.find(&member.key, false).filter(|_| is_clean) {
                let source = self.current(track);
                self.current(committed);
                self.push(
                    committed,
                    self.now,
                    Link { source, kind: LinkKind::Event, change: Change::None, doubt: None },
                );
            }
        }
    }

    fn enter_checkout(&mut self, track: usize, file: &LogPath) {
        let left = self.threads[track].checkout.replace(checkout(file).to_owned());
        if left.is_some_and(|left| left != checkout(file)) {
            self.doubt(track, Doubt::OtherCheckout);
        }
    }

    fn note_contacts(&mut self, track: usize) {
        let (member, names) = (&self.family.members[track], &self.index.names);
        let Some(event) = self
            .step
            .and_then(|step| self.sources.trace.event(step))
            .filter(|_| !member.is_committed)
        else {
            return;
        };
        let own = event.targets.iter().filter(|target| {
            target.contact.touch > Touch::Hit && names.key_of(&target.path) == member.key
        });
        let contacts: Vec<_> = own.map(|target| target.contact.clone()).collect();
        if !contacts.is_empty() {
            let node = self.current(track);
            (self.web.nodes[node].step, self.web.nodes[node].contacts) = (self.step, contacts);
        }
    }

    fn track_of(&self, extract: &Extract) -> Option<usize> {
        // `git show` counts paths from the root, for which the shell took the session's folder.
        let trace = self.sources.trace;
        let is_placed = !extract.is_committed || trace.root == trace.session.cwd;
        self.family
            .find(&self.index.names.key(&extract.file), extract.is_committed)
            .filter(|_| is_placed)
    }

    fn version_of(&mut self, extract: &Extract) -> Option<NodeId> {
        let track = self.track_of(extract)?;
        self.enter_checkout(track, &extract.file);
        Some(self.current(track))
    }
}

fn spelled(ingredients: &[Ingredient]) -> Option<String> {
    let texts = ingredients.iter().map(|ingredient| match ingredient {
        Ingredient::Text(text) => Some(text.as_str()),
        Ingredient::Lines(_) => None,
    });
    texts.collect()
}
