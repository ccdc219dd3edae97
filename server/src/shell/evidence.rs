//! Weighs each stage's success against its failure, from what the output shows and lacks.

use std::ops::Range;

use super::flow::{Cost, Ending, SURE};
use super::output::{self, Blame, Company, Passage, Sighting, Signs};
use super::stage::{Check, Stage, StageId, Temper};
use super::stream::{Content, Loss, Piece, Report, Search};
use crate::effect::Effect;
use crate::trace::Verdict;

/// A doubt that alone makes a guess of what follows.
const SLIGHT: Cost = SURE / 2;
/// Outweighs any habit of a program.
const CLEAR: Cost = 2 * SURE;
/// Yields to nothing but the exit code.
const PLAIN: Cost = 4 * SURE;
/// In one passage, the output of later searches is not read.
const MAX_SEARCHES: usize = 32;

pub struct Evidence {
    weights: Vec<Weight>,
    /// What each check's output says, or `None` if there was no check to run.
    pub verdicts: Vec<(StageId, Option<Verdict>)>,
    pub hits: Vec<(StageId, Effect)>,
}

#[derive(Clone, Copy)]
struct Weight {
    ok: Cost,
    failed: Cost,
    stopped: Cost,
}

/// The output, where the log has it.
pub struct Heard<'a> {
    pub text: &'a str,
    pub passages: Vec<Passage<'a>>,
    pub sightings: Vec<Sighting>,
    /// Nothing was cut from it, so what it lacks was not printed.
    pub is_whole: bool,
}

impl Evidence {
    pub fn weigh(
        stages: &[Stage],
        shown: &[Piece],
        blames: &[Blame],
        heard: Option<&Heard>,
    ) -> Self {
        let hears_all = heard.is_some_and(|heard| heard.is_whole);
        let weights =
            stages.iter().zip(blames).map(|(stage, blame)| habit(stage, blame, hears_all));
        let mut evidence =
            Self { weights: weights.collect(), verdicts: Vec::new(), hits: Vec::new() };
        if let Some(heard) = heard {
            evidence.weigh_markers(shown, heard);
            evidence.weigh_failure_signs(stages, heard.text);
            for passage in &heard.passages {
                evidence.weigh_content(stages, shown, passage, heard);
                evidence.weigh_searches(
                    &shown[passage.pieces.clone()],
                    passage.text,
                    heard.is_whole,
                );
                evidence.weigh_checks(stages, shown, passage, heard.is_whole);
            }
        }
        evidence
    }

    pub fn cost(&self, stage: StageId, ending: Ending) -> Cost {
        let weight = self.weights[stage];
        match ending {
            Ending::Ok => weight.ok,
            Ending::Failed => weight.failed,
            Ending::Stopped => weight.stopped,
        }
    }

    /// The exit status of a stage is known.
    pub fn learn(&mut self, stage: StageId, succeeded: bool) {
        if let Some(weight) = self.weights.get_mut(stage) {
            *(if succeeded { &mut weight.failed } else { &mut weight.ok }) += 2 * PLAIN;
        }
    }

    fn weigh_running(&mut self, stage: StageId, cost: Cost) {
        let weight = &mut self.weights[stage];
        (weight.ok, weight.failed, weight.stopped) =
            (weight.ok + cost, weight.failed + cost, weight.stopped + cost);
    }

    fn weigh_markers(&mut self, shown: &[Piece], heard: &Heard) {
        for (piece, sighting) in shown.iter().zip(&heard.sightings) {
            match *sighting {
                Sighting::Absent if heard.is_whole => self.weights[piece.stage].ok += PLAIN,
                Sighting::Present => self.weights[piece.stage].ok -= CLEAR + SURE,
                Sighting::Status(stage, code) => {
                    self.weights[piece.stage].ok -= CLEAR;
                    self.learn(stage, code == 0);
                }
                Sighting::Absent | Sighting::Unsure => {}
            }
        }
    }

    fn weigh_failure_signs(&mut self, stages: &[Stage], text: &str) {
        let mut kinds: Vec<_> = stages.iter().map(|stage| stage.failure_signs).collect();
        kinds.sort_unstable();
        kinds.dedup();
        for signs in kinds.into_iter().filter(|signs| signs.iter().any(|sign| text.contains(sign)))
        {
            let suspects =
                || stages.iter().enumerate().filter(|(_, stage)| stage.failure_signs == signs);
            // Of an edit and a trial of it, the trial is the likelier to have failed.
            let has_trial = suspects().any(|(_, stage)| stage.deeds.is_empty());
            for (id, stage) in suspects() {
                let is_spared = has_trial && !stage.deeds.is_empty();
                self.weights[id].failed = if is_spared { 1 } else { -SURE };
            }
        }
    }

    /// Text that only one stage can have printed shows that it ran, and no text that none did.
    fn weigh_content(
        &mut self,
        stages: &[Stage],
        shown: &[Piece],
        passage: &Passage,
        heard: &Heard,
    ) {
        let mut printers = printers(shown, passage.pieces.clone(), &heard.sightings);
        if passage.text.trim_ascii().is_empty() {
            for piece in printers.filter(|piece| heard.is_whole && piece.loss < Loss::Lines) {
                if let Content::Excerpt(excerpt) = &piece.content
                    && excerpt.lines.first().is_none_or(|first| first == 1)
                {
                    self.weights[piece.stage].ok += SURE + SLIGHT;
                }
            }
        } else if let Some(first) = printers.next()
            && printers.all(|piece| piece.stage == first.stage)
        {
            match stages[first.stage].temper {
                Temper::Complains if stages[first.stage].operands.len() == 1 => {
                    self.weights[first.stage].ok -= CLEAR
                }
                _ => self.weigh_running(first.stage, -CLEAR),
            }
        }
    }

    fn weigh_searches(&mut self, pieces: &[Piece], text: &str, is_whole: bool) {
        let searches = || {
            pieces.iter().filter_map(|piece| Some((piece, search_of(piece)?))).take(MAX_SEARCHES)
        };
        for (piece, search) in searches() {
            let is_rival = |(other, theirs): (&Piece, &Search)| {
                let is_alike = search.needles.is_empty()
                    || theirs.needles.iter().any(|needle| search.needles.contains(needle));
                other.stage != piece.stage && theirs.operands.len() == 1 && is_alike
            };
            let is_mere_text = |other: &Piece| match &other.content {
                Content::Text(words) => words.trim().is_empty() || !text.contains(words.trim()),
                _ => false,
            };
            let company = match is_whole
                && pieces.len() < 8
                && pieces.iter().all(|other| other.stage == piece.stage || is_mere_text(other))
            {
                true => Company::Alone,
                false if searches().any(is_rival) => Company::Rivals,
                false => Company::Others,
            };
            let mut hits = output::hits(search, piece.loss, text, company);
            let lists_names = |other: &Piece| matches!(other.content, Content::Names(_));
            if search.report == Report::Names && pieces.iter().any(lists_names) {
                hits.iter_mut().for_each(|hit| hit.weak = true);
            }
            let weight = &mut self.weights[piece.stage];
            if hits.iter().any(|hit| !hit.weak) {
                weight.ok -= CLEAR;
            } else if hits.is_empty() && is_whole && piece.loss < Loss::Lines {
                weight.ok += if text.trim_ascii().is_empty() { PLAIN } else { SLIGHT };
            }
            self.hits.extend(hits.into_iter().map(|hit| (piece.stage, hit)));
        }
    }

    fn weigh_checks(
        &mut self,
        stages: &[Stage],
        shown: &[Piece],
        passage: &Passage,
        is_whole: bool,
    ) {
        let pieces = &shown[passage.pieces.clone()];
        let mut checks: Vec<_> =
            pieces.iter().filter_map(|piece| checked_by(piece, stages)).collect();
        checks.dedup_by(|later, earlier| {
            earlier.1 = if later.0 == earlier.0 { later.1 } else { earlier.1 };
            later.0 == earlier.0
        });
        if checks.is_empty() {
            return;
        }
        let signs = Signs::read(passage.text);
        let is_alone =
            pieces.iter().filter(|piece| !matches!(piece.content, Content::Text(_))).count() == 1;
        for &(id, loss) in &checks {
            let Some(check) = stages[id].check else { continue };
            // With the good news filtered out, to say nothing bad is to pass.
            let is_filtered =
                |piece: &Piece| piece.stage == id && matches!(piece.content, Content::BadNews);
            let check = if pieces.iter().any(is_filtered) { Check::Loud } else { check };
            let hears_errors = is_whole && (!stages[id].muted || stages[id].output_file.is_some());
            let verdict = signs.verdict(check, loss, hears_errors, is_alone);
            let weight = &mut self.weights[id];
            match verdict {
                _ if signs.check_is_absent && checks.len() == 1 => weight.failed -= CLEAR,
                Verdict::Failed if checks.len() == 1 => weight.failed -= CLEAR,
                Verdict::Failed => weight.failed -= SLIGHT,
                Verdict::Passed => weight.failed += CLEAR,
                Verdict::Unknown => {}
            }
            let is_absent = signs.check_is_absent && checks.len() == 1;
            self.verdicts.retain(|earlier| earlier.0 != id);
            self.verdicts.push((id, (!is_absent).then_some(verdict)));
        }
    }
}

/// How likely a stage is to fail, before its own output is read.
fn habit(stage: &Stage, blame: &Blame, hears_all: bool) -> Weight {
    let failed = match (blame, stage.temper) {
        (Blame::Whole | Blame::Operands(_) | Blame::NotStarted, _) => -PLAIN,
        (_, Temper::NeverFails | Temper::AlwaysFails | Temper::Asks | Temper::Searches) => 0,
        (Blame::Suspect, Temper::Unknown) => -SLIGHT,
        (Blame::Suspect, _) => -1,
        (_, Temper::Complains) if hears_all && !stage.muted => PLAIN,
        (_, Temper::Complains) => SLIGHT + 1,
        (_, Temper::Unknown) if stage.check.is_some() => SLIGHT,
        (_, Temper::Unknown) => SURE,
    };
    Weight { ok: 0, failed, stopped: if stage.temper == Temper::Unknown { 0 } else { CLEAR } }
}

/// The pieces that may have printed something into a passage.
fn printers<'a>(
    shown: &'a [Piece],
    pieces: Range<usize>,
    sightings: &'a [Sighting],
) -> impl Iterator<Item = &'a Piece> {
    pieces.filter_map(move |index| match &shown[index].content {
        Content::Text(text) if sightings[index] == Sighting::Absent || text.trim().is_empty() => {
            None
        }
        _ => Some(&shown[index]),
    })
}

fn search_of(piece: &Piece) -> Option<&Search> {
    match &piece.content {
        Content::Matches(search) => Some(search),
        _ => None,
    }
}

/// The check whose words a piece holds: its own output, or the file that took its output.
fn checked_by(piece: &Piece, stages: &[Stage]) -> Option<(StageId, Loss)> {
    let Content::Excerpt(excerpt) = &piece.content else {
        return stages[piece.stage].check.map(|_| (piece.stage, piece.loss));
    };
    let wrote_it = |stage: &Stage| {
        stage.check.is_some() && stage.output_file.as_ref() == Some(&excerpt.operand)
    };
    let loss = match excerpt.lines.first() {
        _ if excerpt.lines.is_all() => Loss::None,
        Some(1) => Loss::After(excerpt.lines.count()?),
        Some(_) => Loss::Lines,
        None => Loss::Start,
    };
    Some((stages[..piece.stage].iter().rposition(wrote_it)?, loss.max(piece.loss)))
}
