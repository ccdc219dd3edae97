//! What a command line did to files' texts, for their history. It asks more of the evidence than a
//! trace does, and says so where a stage may have written anything at all.

use std::sync::Arc;

use super::conclusion::{Measure, Story};
use super::flow::{Cost, SURE};
use super::output::{Blame, Complaints, SHELL};
use super::stage::{Planned, Stage, StageId, Temper};
use super::stream::Loss;
use super::{Run, printouts};
use crate::clue::{Clue, Fact, Ingredient, Reach};
use crate::effect::{Deed, Subject};

/// More than a program's mere habit of working.
pub const PROVEN: Cost = SURE + 1;

#[derive(Clone, Copy, PartialEq)]
enum Fate {
    Done,
    Likely,
    Unlikely,
    NotDone,
}

impl Story<'_> {
    pub(super) fn reach(&self) -> Reach {
        let stages = self.plan.stages.iter().enumerate().filter(|(id, _)| self.may_have_run(*id));
        let of_stage = |(id, stage): (StageId, &Stage)| {
            let is_unlisted = |deed: &Planned| match self.fate(id, deed) {
                Fate::NotDone => false,
                Fate::Done => {
                    !matches!(deed.effect.subject, Subject::File(_) | Subject::FirstOf(_))
                }
                Fate::Likely | Fate::Unlikely => true,
            };
            let has_unlisted = !stage.suspects.is_empty() || stage.edits().any(is_unlisted);
            stage.reach | if has_unlisted { Reach::UNLISTED } else { Reach::empty() }
        };
        stages.map(of_stage).collect()
    }

    pub(super) fn clues(
        &self,
        run: &Run,
        complaints: &Complaints,
        measured: &[Measure],
    ) -> Vec<Clue> {
        let command: Arc<str> = run.command.text().into();
        let mut clues = printouts::of(self, run, complaints);
        clues.extend(
            measured
                .iter()
                .map(|(id, file, length)| (*id, Clue::sure(file.clone(), Fact::Counts(*length)))),
        );
        for (id, stage) in
            self.plan.stages.iter().enumerate().filter(|(id, _)| self.may_have_run(*id))
        {
            let suspects = stage.suspects.iter().map(|subject| Clue::perhaps(subject.clone()));
            let mut deeds: Vec<_> = stage.edits().collect();
            // The new name of a move, and a backup, come second but need the text as it was.
            for at in 1..deeds.len() {
                let is_backup = deeds[at].effect.deed == Deed::Create
                    && deeds[at].operands == deeds[at - 1].operands;
                if is_backup || matches!(deeds[at].effect.deed, Deed::Rename { .. }) {
                    deeds.swap(at - 1, at);
                }
            }
            let written = stage.edits().map(|deed| &deed.effect.subject);
            let exposed = written.chain(&stage.suspects).filter(|_| stage.exposes).map(|subject| {
                Clue::File { subject: subject.clone(), fact: Fact::Exposed, is_sure: true }
            });
            let deeds = deeds.into_iter().filter_map(|deed| self.clue(id, deed, &command));
            let stir = (!stage.reach.is_empty()).then_some(Clue::Stir(stage.reach));
            clues.extend(
                suspects
                    .chain(deeds)
                    .chain(exposed)
                    .chain(self.status(id, run))
                    .chain(stir)
                    .map(|clue| (id, clue)),
            );
        }
        // What a trap does comes last.
        let has_trap = self.plan.stages.iter().any(|stage| stage.program == "trap");
        clues.extend(has_trap.then_some((StageId::MAX, Clue::Stir(Reach::ANY_FILE))));
        clues.sort_by_key(|(stage, _)| *stage);
        clues.into_iter().map(|(_, clue)| clue).collect()
    }

    fn may_have_run(&self, stage: StageId) -> bool {
        self.odds[stage].that_it_ran() > -PROVEN && self.blames[stage] != Blame::NotStarted
    }

    fn fate(&self, id: StageId, deed: &Planned) -> Fate {
        let stage = &self.plan.stages[id];
        let is_once = !stage.repeats || matches!(deed.effect.subject, Subject::Glob { .. });
        // Only the plain tools do all or nothing.
        let is_blamed = self.blames[id] == Blame::Whole;
        let fails_cleanly = stage.temper == Temper::Complains
            && stage.failure_signs.is_empty()
            // A builtin complains in the shell's name, after the file has been opened.
            && !(is_blamed && stage.program == SHELL);
        match self.that_it_did(id, &deed.operands) {
            PROVEN.. if is_once && !stage.weak && !stage.exposes && !deed.effect.weak => Fate::Done,
            1.. => Fate::Likely,
            odds if odds <= -PROVEN && fails_cleanly && self.odds[id].stopped >= PROVEN => {
                Fate::NotDone
            }
            _ if fails_cleanly && is_blamed && stage.program == "git" => Fate::NotDone,
            _ if stage.program == "apply_patch" && self.odds[id].that_it_failed() >= SURE => {
                Fate::NotDone
            }
            _ => Fate::Unlikely,
        }
    }

    fn clue(&self, id: StageId, deed: &Planned, command: &Arc<str>) -> Option<Clue> {
        let (subject, fate) = (deed.effect.subject.clone(), self.fate(id, deed));
        let least = self.odds[id].that_it_worked().min(PROVEN);
        let has_worked = |source: StageId| match self.plan.stages[source].operands.is_empty() {
            true => self.odds[source].that_it_ran() >= least,
            false => self.odds[source].that_it_worked() >= least,
        };
        let told = deed.fact.as_deref().filter(|_| deed.sources.clone().all(has_worked));
        let fact = match (fate, told, &deed.effect.deed) {
            (Fate::NotDone, ..) => return None,
            (Fate::Unlikely, ..) => return Some(Clue::perhaps(subject)),
            (_, Some(fact), _) => fact.clone(),
            (_, None, Deed::Delete) => Fact::Removed,
            (_, None, Deed::Ensure) => Fact::Ensured,
            (_, None, Deed::Rename { from, .. }) => Fact::copy_of(from.clone()),
            // A formatter, which may have found nothing to do.
            (_, None, Deed::Modify(_)) if self.plan.stages[id].weak => Fact::MayHaveChanged,
            (_, None, _) => Fact::Changed(Some(Arc::clone(command))),
        };
        let is_spelled = matches!(
            fact,
            Fact::Became(..) | Fact::Gained(_) | Fact::Streamed(_) | Fact::Replaced(..)
        );
        let may_hold_home = match &fact {
            Fact::Became(parts, _) | Fact::Gained(parts) => parts
                .iter()
                .any(|part| matches!(part, Ingredient::Text(text) if text.contains('~'))),
            _ => true,
        };
        let is_blurred =
            is_spelled && (self.plan.is_approximate || (self.plan.names_home && may_hold_home));
        Some(Clue::File { subject, fact, is_sure: fate == Fate::Done && !is_blurred })
    }

    fn status(&self, id: StageId, run: &Run) -> Option<Clue> {
        let stage = &self.plan.stages[id];
        let is_heard = stage.reach.contains(Reach::STATUS)
            && self.odds[id].that_it_worked() >= PROVEN
            && self.heard?.is_whole
            && self.plan.shown.iter().any(|piece| piece.stage == id && piece.loss == Loss::None);
        let (folder, output) = (stage.probes.clone()?, run.output?.to_owned());
        is_heard.then_some(Clue::Status { folder, output })
    }
}

/// For a command line whose stages cannot explain how it ended.
pub fn all_in_doubt(stages: &[Stage]) -> Reach {
    let writes = stages.iter().any(|stage| stage.edits().next().is_some());
    stages.iter().map(|stage| stage.reach).chain(writes.then_some(Reach::ANY_FILE)).collect()
}
