//! Every way in which a command line could have run, as paths through a graph.
//!
//! Evidence gives each step a cost. The cheapest path is the likeliest story, and a claim is as
//! sure as the cheapest story that denies it is dear.

use super::stage::StageId;

pub type Cost = i32;
/// Dearer than any story that can be told.
pub const IMPOSSIBLE: Cost = 1 << 24;

/// A moment between stages.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Point(usize);

impl Point {
    /// No path leads here.
    pub const NEVER: Self = Self(0);
    pub const START: Self = Self(1);
}

/// Where a command leads when it succeeds, and when it fails.
#[derive(Debug, Clone, Copy, Default)]
pub struct Exits {
    pub ok: Point,
    pub failed: Point,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Ending {
    Ok,
    Failed,
    /// The whole command was stopped while this stage ran.
    Stopped,
}

/// Every step into a point comes before every step out of it, so one pass each way is enough.
#[derive(Debug)]
pub struct Flow {
    steps: Vec<Step>,
    points: usize,
}

#[derive(Debug)]
struct Step {
    from: Point,
    to: Point,
    stage: Option<(StageId, Ending)>,
}

/// How much dearer than the likeliest story each fate of a stage is.
#[derive(Debug, Clone, Copy)]
pub struct Odds {
    pub ok: Cost,
    pub failed: Cost,
    pub stopped: Cost,
    pub skipped: Cost,
}

impl Flow {
    pub fn new() -> Self {
        Self { steps: Vec::with_capacity(16), points: 2 }
    }

    pub fn step(&mut self, from: Point, stage: StageId, ending: Ending) -> Point {
        if from == Point::NEVER {
            return from;
        }
        let to = self.point();
        self.steps.push(Step { from, to, stage: Some((stage, ending)) });
        to
    }

    pub fn join(&mut self, one: Point, other: Point) -> Point {
        if one == Point::NEVER || one == other {
            return other;
        } else if other == Point::NEVER {
            return one;
        }
        let to = self.point();
        self.steps.extend([one, other].map(|from| Step { from, to, stage: None }));
        to
    }

    pub fn either(&mut self, exits: Exits) -> Point {
        self.join(exits.ok, exits.failed)
    }

    pub fn merge(&mut self, one: Exits, other: Exits) -> Exits {
        Exits { ok: self.join(one.ok, other.ok), failed: self.join(one.failed, other.failed) }
    }

    fn point(&mut self) -> Point {
        self.points += 1;
        Point(self.points - 1)
    }

    /// The cost of the likeliest story that leads to `end`.
    pub fn cheapest(&self, end: Point, cost: impl Fn(StageId, Ending) -> Cost) -> Cost {
        self.costs_from_start(&cost)[end.0]
    }

    /// The odds of each of the stages, given that the story leads to `end`.
    pub fn odds(
        &self,
        end: Point,
        stages: usize,
        cost: impl Fn(StageId, Ending) -> Cost,
    ) -> Vec<Odds> {
        let before = self.costs_from_start(&cost);
        let mut after = vec![IMPOSSIBLE; self.points];
        after[end.0] = 0;
        let [ok, failed, stopped, skipped] = [IMPOSSIBLE; 4];
        let mut odds = vec![Odds { ok, failed, stopped, skipped }; stages];
        // Stages are numbered in order, so a step skips those between its own and the last before it.
        let mut next_stage = vec![0; self.points];
        for step in &self.steps {
            let next = step.stage.map_or(next_stage[step.from.0], |(stage, _)| stage + 1);
            next_stage[step.to.0] = next_stage[step.to.0].max(next);
        }
        odds.iter_mut().skip(next_stage[end.0]).for_each(|odds| odds.skipped = 0);
        for step in self.steps.iter().rev() {
            let onward = add(after[step.to.0], step.cost(&cost));
            after[step.from.0] = after[step.from.0].min(onward);
            let excess = add(before[step.from.0], onward) - before[end.0];
            let passed = next_stage[step.from.0]..step.stage.map_or(next_stage[step.to.0], |s| s.0);
            for skipped in odds.get_mut(passed).into_iter().flatten() {
                skipped.skipped = skipped.skipped.min(excess);
            }
            if let Some((stage, ending)) = step.stage {
                let fate = match ending {
                    Ending::Ok => &mut odds[stage].ok,
                    Ending::Failed => &mut odds[stage].failed,
                    Ending::Stopped => &mut odds[stage].stopped,
                };
                *fate = excess.min(*fate);
            }
        }
        odds
    }

    fn costs_from_start(&self, cost: &impl Fn(StageId, Ending) -> Cost) -> Vec<Cost> {
        let mut costs = vec![IMPOSSIBLE; self.points];
        costs[Point::START.0] = 0;
        for step in &self.steps {
            costs[step.to.0] = costs[step.to.0].min(add(costs[step.from.0], step.cost(cost)));
        }
        costs
    }
}

impl Step {
    fn cost(&self, cost: &impl Fn(StageId, Ending) -> Cost) -> Cost {
        self.stage.map_or(0, |(stage, ending)| cost(stage, ending))
    }
}

fn add(one: Cost, other: Cost) -> Cost {
    if one == IMPOSSIBLE || other == IMPOSSIBLE { IMPOSSIBLE } else { one + other }
}

/// The lead that a claim needs over its denial to be no guess.
pub const SURE: Cost = 4;

/// Each of these is positive when the claim is likelier than not.
impl Odds {
    pub fn that_it_ran(self) -> Cost {
        self.skipped - self.ok.min(self.failed).min(self.stopped)
    }

    pub fn that_it_worked(self) -> Cost {
        self.failed.min(self.stopped).min(self.skipped) - self.ok
    }

    pub fn that_it_failed(self) -> Cost {
        self.ok.min(self.stopped).min(self.skipped) - self.failed
    }

    /// That it came to its end, for better or worse.
    pub fn that_it_ended(self) -> Cost {
        self.stopped.min(self.skipped) - self.ok.min(self.failed)
    }
}
