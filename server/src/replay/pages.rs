//! A replay in pages, each small enough to pass through the editor without holding it up.

use super::Replay;
use super::timeline::threads;
use crate::rpc::protocol::{DirsPage, LotsPage, Step, StepTarget, StepsPage};
use crate::trace::Event;

const MAP_ROWS: usize = 10_000;
/// A step counts for a few files, so that pages of searches with many hits stay small too.
const STEP_WEIGHT: usize = 4;
const STEPS_PAGE_WEIGHT: usize = 10_000;

impl Replay {
    pub fn dirs(&self, offset: u32) -> DirsPage {
        let folders = self.city.folders();
        let mut page =
            DirsPage { next: next_page(offset, MAP_ROWS, folders.len()), ..Default::default() };
        for (path, block) in folders.skip(offset as usize).take(MAP_ROWS) {
            page.path.push(path.to_owned());
            page.x.push(block.x);
            page.z.push(block.z);
            page.w.push(block.w);
            page.d.push(block.d);
        }
        page
    }

    pub fn lots(&self, offset: u32) -> LotsPage {
        let all = self.city.buildings();
        let mut page =
            LotsPage { next: next_page(offset, MAP_ROWS, all.len()), ..Default::default() };
        let centre = |start: f64, side: f64| ((start + side / 2.0) * 100.0).round() / 100.0;
        for (id, building) in all.iter().enumerate().skip(offset as usize).take(MAP_ROWS) {
            page.name.push(building.path.rsplit('/').next().unwrap_or_default().to_owned());
            page.dir.push(building.dir);
            page.lines.push(building.size.lines);
            page.x.push(centre(building.lot.x, building.lot.w));
            page.z.push(centre(building.lot.z, building.lot.d));
            page.size.push(building.lot.w);
            page.ghosts.extend(building.ghost.then_some(id as u32));
        }
        page
    }

    pub fn steps(&self, offset: u32) -> StepsPage {
        let Some(run) = &self.run else {
            return StepsPage { steps: vec![], marks: vec![], next: None };
        };
        let threads: Vec<_> = threads(&run.trace).collect();
        let (mut steps, mut weight) = (vec![], 0);
        for &(agent, seq) in run.timeline.steps.iter().skip(offset as usize) {
            let event = &threads[agent as usize].events[seq as usize];
            steps.push(self.step_of(agent, event));
            weight += STEP_WEIGHT + event.targets.len() + event.outside.len();
            if weight >= STEPS_PAGE_WEIGHT {
                break;
            }
        }
        let next = next_page(offset, steps.len(), run.timeline.steps.len());
        let marks = run.timeline.marks.iter();
        let marks = marks.filter(|mark| (offset..next.unwrap_or(u32::MAX)).contains(&mark.step));
        StepsPage { steps, marks: marks.cloned().collect(), next }
    }

    fn step_of(&self, agent: u32, event: &Event) -> Step {
        let targets = event.targets.iter().filter_map(|target| {
            Some(StepTarget { file: self.city.id(&target.path)?, contact: target.contact.clone() })
        });
        Step {
            agent,
            seq: event.seq,
            at: event.ts.map(|time| time.as_millisecond()),
            tool: event.tool.to_string(),
            action: event.action,
            summary: event.summary.to_string(),
            outcome: event.outcome,
            check: event.check,
            targets: targets.collect(),
            outside: event.outside.clone(),
            attempted: event.attempted.iter().filter_map(|path| self.city.id(path)).collect(),
            undone: event.undone,
        }
    }
}

/// Where the page after one of `rows` rows starts, unless that was the last.
pub fn next_page(offset: u32, rows: usize, total: usize) -> Option<u32> {
    let end = offset as usize + rows;
    (end < total).then_some(end as u32)
}
