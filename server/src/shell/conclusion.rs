//! From a plan and its evidence to what really happened.

use std::mem::take;

use super::eval::Plan;
use super::evidence::{Evidence, Heard};
use super::flow::{Cost, Ending, IMPOSSIBLE, Odds, Point, SURE};
use super::output::{self, Blame, Complaints};
use super::scratch_files::without_scratch_files;
use super::stage::{Planned, Stage, StageId, Temper};
use super::stream::{Content, Piece};
use super::testimony::all_in_doubt;
use super::{Checks, Exit, Interpretation, Run};
use crate::effect::{Deed, Effect, Extent, Subject};
use crate::log_path::LogPath;
use crate::trace::{Action, Touch, Verdict};

pub fn draw(run: &Run, mut plan: Plan, complaints: &Complaints) -> Interpretation {
    let (blames, text) = complaints.assign(&plan.stages);
    let heard = run.output.map(|_| {
        let (passages, sightings) = output::divide(&text, &plan.shown);
        Heard {
            text: &text,
            passages,
            sightings,
            is_whole: !run.output_cut && run.exit != Exit::Interrupted,
        }
    });
    let mut evidence = Evidence::weigh(&plan.stages, &plan.shown, &blames, heard.as_ref());
    if let (Some(stage), Exit::Code(code)) = (plan.exits_as, run.exit) {
        evidence.learn(stage, code == 0);
    }
    let end = match run.exit {
        Exit::Code(0) => plan.exits.ok,
        Exit::Code(_) | Exit::Failure => plan.exits.failed,
        Exit::Interrupted => plan.stopped,
        Exit::Unknown => plan.flow.either(plan.exits),
    };
    let unknown = take(&mut plan.unknown);
    let nothing = Interpretation::unknown(all_in_doubt(&plan.stages));
    let nothing = Interpretation { action: action(&plan), unknown, ..nothing };
    if end == Point::NEVER {
        // It ended in a way that its stages cannot explain, so none of them is trusted.
        return nothing;
    }
    let odds = plan.flow.odds(end, plan.stages.len(), |stage, ending| evidence.cost(stage, ending));
    let hits = take(&mut evidence.hits);
    let story =
        Story { plan: &plan, blames: &blames, odds, evidence: &evidence, heard: heard.as_ref() };

    let measured = story.lengths();
    let mut effects = story.reads(&measured);
    effects.extend(hits.into_iter().filter(|(stage, _)| story.odds[*stage].that_it_ran() >= 0));
    effects.extend(story.deeds());
    effects.sort_by_key(|(stage, _)| *stage);
    let is_last_word =
        |(stage, file, _): &&Measure| !story.edits_between(file, *stage, plan.stages.len());
    Interpretation {
        effects: without_scratch_files(
            effects.into_iter().map(|(_, effect)| effect).collect(),
            run.cwd,
        ),
        attempted: story.attempted(),
        lengths: measured
            .iter()
            .filter(is_last_word)
            .map(|(_, file, length)| (file.clone(), *length))
            .collect(),
        checks: story.checks(end).map(Box::new),
        no_match: matches!(run.exit, Exit::Code(1 | 123) | Exit::Failure)
            && story.ends_with_no_match(),
        destructive: story.destructive(),
        reach: story.reach(),
        clues: run.clues.map(|_| story.clues(run, complaints, &measured)).unwrap_or_default(),
        ..nothing
    }
}

/// The length of a file at a stage.
pub(super) type Measure = (StageId, LogPath, u32);

pub(super) struct Story<'a> {
    pub plan: &'a Plan,
    pub blames: &'a [Blame],
    pub odds: Vec<Odds>,
    evidence: &'a Evidence,
    pub heard: Option<&'a Heard<'a>>,
}

impl Story<'_> {
    /// The odds that a stage did its work on these operands.
    pub fn that_it_did(&self, stage: StageId, operands: &[String]) -> Cost {
        let (odds, found) = (self.odds[stage], &self.plan.stages[stage]);
        match &self.blames[stage] {
            Blame::Operands(_) if odds.that_it_worked() > 0 => odds.that_it_worked(),
            Blame::Operands(failed) if operands.iter().any(|operand| failed.contains(operand)) => {
                -IMPOSSIBLE
            }
            Blame::Operands(_) => odds.that_it_ended(),
            // Any one of its operands may be the cause of an unheard failure.
            _ if found.muted
                && found.temper == Temper::Complains
                && found.operands.len() > operands.len() =>
            {
                odds.that_it_worked().max(odds.that_it_ended().min(1))
            }
            _ => odds.that_it_worked(),
        }
    }

    /// Keeps an effect as it is, as a guess, or not at all.
    fn judge(&self, stage: StageId, odds: Cost, mut effect: Effect) -> Option<Effect> {
        let found = &self.plan.stages[stage];
        effect.weak |= found.weak || odds < SURE;
        if odds >= SURE {
            return Some(effect);
        }
        // Where all hangs on whether the file exists, the repository can tell.
        if let Subject::File(file) = &effect.subject
            && odds > -SURE
        {
            let was_probed = self.plan.stages[..stage]
                .iter()
                .any(|earlier| earlier.probes.as_ref() == Some(file));
            let is_fallback = !found.instead_of.is_empty();
            match effect.deed {
                Deed::Write | Deed::Ensure if was_probed && is_fallback => {
                    return Some(Effect { deed: Deed::Ensure, ..effect });
                }
                Deed::Read | Deed::Modify(_) | Deed::Delete | Deed::Write if was_probed => {
                    return Some(Effect {
                        subject: Subject::FirstOf(vec![file.clone()]),
                        ..effect
                    });
                }
                Deed::Read | Deed::Modify(_) | Deed::Delete if found.muted && odds > 0 => {
                    return Some(Effect {
                        subject: Subject::FirstOf(vec![file.clone()]),
                        ..effect
                    });
                }
                _ => {}
            }
        }
        (odds > 0).then_some(effect)
    }

    fn deeds(&self) -> impl Iterator<Item = (StageId, Effect)> {
        self.plan.stages.iter().enumerate().flat_map(move |(id, stage)| {
            stage.deeds.iter().enumerate().filter_map(
                move |(nth, Planned { effect, operands, .. })| {
                    let odds = match nth < stage.done_early {
                        true => self.odds[id].that_it_ended(),
                        false => self.that_it_did(id, operands),
                    };
                    Some((id, self.judge(id, odds, effect.clone())?))
                },
            )
        })
    }

    /// The odds that a piece reached the output.
    pub fn that_it_showed(&self, piece: &Piece) -> Cost {
        match &piece.content {
            Content::Excerpt(excerpt) => {
                let opened = self.that_it_did(piece.stage, std::slice::from_ref(&excerpt.operand));
                let carriers = piece.stage + 1..=excerpt.shown_by;
                carriers.map(|stage| self.that_it_carried(stage)).fold(opened, Cost::min)
            }
            Content::Matches(_) => self.odds[piece.stage].that_it_worked(),
            _ => self.odds[piece.stage].that_it_ran(),
        }
    }

    /// A filter that broke, such as `sed` with a bad script, passes nothing on.
    fn that_it_carried(&self, stage: StageId) -> Cost {
        match self.blames[stage] {
            Blame::Whole | Blame::NotStarted => self.odds[stage].that_it_worked(),
            _ => IMPOSSIBLE,
        }
    }

    fn reads(&self, measured: &[Measure]) -> Vec<(StageId, Effect)> {
        let shown = &self.plan.shown[..];
        if !shown.iter().any(|piece| matches!(piece.content, Content::Excerpt(_))) {
            return Vec::new();
        }
        let length = |file: &LogPath, at: StageId| {
            let holds = |(stage, known, _): &&Measure| {
                known == file && !self.edits_between(file, at.min(*stage), at.max(*stage))
            };
            measured.iter().find(holds).map(|measure| measure.2)
        };
        let passages =
            self.heard.filter(|heard| heard.is_whole).map_or(&[][..], |heard| &heard.passages);
        let mut reads = Vec::new();
        let mut read = |pieces: &[Piece], passage| {
            let possible: Vec<_> =
                pieces.iter().filter(|piece| self.that_it_showed(piece) > -SURE).collect();
            let is_settled = possible.iter().all(|piece| {
                self.that_it_showed(piece) >= SURE
                    || !matches!(piece.content, Content::Excerpt(_) | Content::Text(_))
            });
            for (piece, effect) in
                output::reads(&possible, Option::filter(passage, |_| is_settled), length)
            {
                self.add_read(&mut reads, piece, effect);
            }
        };
        if passages.is_empty() {
            read(shown, None);
        }
        for passage in passages {
            read(&shown[passage.pieces.clone()], Some(passage));
        }
        reads
    }

    /// In `cat a || cat b`, the first file that exists was read.
    fn add_read(&self, reads: &mut Vec<(StageId, Effect)>, piece: &Piece, effect: Effect) {
        let odds = self.that_it_showed(piece);
        if let Some((earlier, first)) = reads.last_mut()
            && self.plan.stages[piece.stage].instead_of.contains(earlier)
            && let (Subject::FirstOf(choices), Subject::File(file)) =
                (&mut first.subject, &effect.subject)
            && odds < SURE
        {
            choices.push(file.clone());
            if first.extent != effect.extent {
                first.extent = Extent::Unknown;
            }
        } else {
            reads.extend(self.judge(piece.stage, odds, effect).map(|effect| (piece.stage, effect)));
        }
    }

    fn lengths(&self) -> Vec<Measure> {
        let mut measured = Vec::new();
        for passage in self.heard.iter().flat_map(|heard| &heard.passages) {
            let pieces = &self.plan.shown[passage.pieces.clone()];
            let mut counters = pieces.iter().filter_map(|piece| match &piece.content {
                Content::Lengths { cwd, fed } => Some((piece.stage, cwd.as_ref(), fed.as_ref())),
                _ => None,
            });
            if let (Some((stage, cwd, fed)), None) = (counters.next(), counters.next()) {
                let lengths = output::lengths(passage.text, cwd, fed);
                measured.extend(lengths.into_iter().map(|(file, length)| (stage, file, length)));
            }
        }
        measured
    }

    fn edits_between(&self, file: &LogPath, first: StageId, end: StageId) -> bool {
        let mut deeds = self.plan.stages[first..end].iter().flat_map(|stage| &stage.deeds);
        deeds.any(|deed| !matches!(&deed.effect.subject, Subject::File(other) if other != file))
    }

    fn attempted(&self) -> Vec<LogPath> {
        let failed = |stage: StageId, operands: &[String]| {
            self.odds[stage].that_it_failed() > 0 && self.that_it_did(stage, operands) <= 0
        };
        let read = self.plan.shown.iter().filter_map(|piece| match &piece.content {
            Content::Excerpt(excerpt)
                if failed(piece.stage, std::slice::from_ref(&excerpt.operand)) =>
            {
                Some(&excerpt.subject)
            }
            _ => None,
        });
        let edited = self.plan.stages.iter().enumerate().flat_map(|(id, stage)| {
            let edits = stage.deeds.iter().filter(|deed| deed.effect.deed.touch() == Touch::Edit);
            edits.filter(move |deed| failed(id, &deed.operands)).map(|deed| &deed.effect.subject)
        });
        let files = read.chain(edited).filter_map(|subject| match subject {
            Subject::File(file) => Some(file.clone()),
            _ => None,
        });
        files.collect()
    }

    fn checks(&self, end: Point) -> Option<Checks> {
        let said = |id: StageId| {
            self.evidence.verdicts.iter().find(|said| said.0 == id).map(|said| said.1)
        };
        let is_real = |id: StageId| {
            self.plan.stages[id].check.is_some()
                && self.blames[id] != Blame::NotStarted
                && said(id) != Some(None)
        };
        let checks =
            (0..self.odds.len()).filter(|&id| is_real(id) && self.odds[id].that_it_ran() >= 0);
        let verdict_of = |id: StageId| match self.odds[id] {
            odds if odds.that_it_failed() >= SURE => Verdict::Failed,
            odds if odds.failed.min(odds.stopped) - odds.ok >= SURE => Verdict::Passed,
            _ if said(id) == Some(Some(Verdict::Failed)) => Verdict::Failed,
            _ => Verdict::Unknown,
        };
        let run = |id: StageId| {
            let (command, folder) = self.plan.stages[id].invocation.as_deref()?;
            Some((command.as_str().into(), folder.clone(), verdict_of(id)))
        };
        let runs: Box<[_]> = checks.filter_map(run).collect();
        let verdict = runs.iter().map(|run| run.2).max()?;
        if verdict != Verdict::Unknown {
            return Some(Checks { verdict, runs });
        }
        // In `lint && test`, a failure may be sure although its place is not.
        let cost = |stage, ending| self.evidence.cost(stage, ending);
        let all_pass = |stage, ending| {
            if ending == Ending::Failed && is_real(stage) {
                IMPOSSIBLE
            } else {
                cost(stage, ending)
            }
        };
        let one_failed =
            self.plan.flow.cheapest(end, all_pass) - self.plan.flow.cheapest(end, cost) >= SURE;
        Some(Checks { verdict: if one_failed { Verdict::Failed } else { verdict }, runs })
    }

    /// One that ran and may have failed counts, unless the output suggests that it did.
    fn destructive(&self) -> Vec<Box<str>> {
        let ran = self.plan.stages.iter().zip(&self.odds);
        let ran = ran.filter(|(_, odds)| odds.that_it_ran() >= SURE && odds.that_it_worked() >= 0);
        ran.filter_map(|(stage, _)| stage.destructive.clone()).collect()
    }

    fn ends_with_no_match(&self) -> bool {
        let failed = (0..self.odds.len()).rev().find(|&id| self.odds[id].that_it_failed() >= 0);
        failed.is_some_and(|id| {
            self.plan.stages[id].temper == Temper::Searches && self.blames[id] == Blame::None
        })
    }
}

fn action(plan: &Plan) -> Action {
    let is_kept = |deed: &Planned| match &deed.effect.subject {
        Subject::File(file) => deed.effect.deed.touch() == Touch::Edit && !is_temporary(file),
        _ => deed.effect.deed.touch() == Touch::Edit,
    };
    let of_stage =
        |stage: &Stage| if stage.deeds.iter().any(is_kept) { Action::Edit } else { stage.action };
    let reads = plan.shown.iter().any(|piece| matches!(piece.content, Content::Excerpt(_)));
    plan.stages
        .iter()
        .map(of_stage)
        .chain(reads.then_some(Action::Read))
        .max()
        .unwrap_or(Action::Exec)
}

fn is_temporary(file: &LogPath) -> bool {
    let rest = ["/tmp/", "/private/tmp/", "/var/tmp/"]
        .iter()
        .find_map(|folder| file.as_str().strip_prefix(folder));
    rest.is_some_and(|rest| !rest.contains('/'))
}
