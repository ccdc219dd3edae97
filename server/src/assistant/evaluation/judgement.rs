//! Checks a model's verdict. A citation counts only if the step exists and the model was shown it.

use std::collections::HashSet;

use serde_json::Value;

use super::answer::{choice, items, sentence};
use crate::assistant::Sight;
use crate::pattern::pattern;
use crate::rpc::protocol::{
    Aspect, CitedStep, Claim, Fulfilment, JudgedAspect, Rating, Requirement,
};
use crate::trace::StepId;

const ASPECTS: [Aspect; 4] =
    [Aspect::Exploration, Aspect::Scope, Aspect::Wandering, Aspect::Verification];
const MOST_CLAIMS: usize = 8;
const MOST_CITED: usize = 12;

pub struct Judgement {
    pub aspects: Vec<JudgedAspect>,
    pub requirements: Vec<Requirement>,
    pub dropped_claims: u32,
}

impl Judgement {
    pub fn is_empty(&self) -> bool {
        self.aspects.iter().all(|aspect| aspect.claims.is_empty())
            && self.requirements.iter().all(|requirement| requirement.claims.is_empty())
    }
}

pub fn read(
    verdict: &Value,
    asked: Vec<Requirement>,
    evidence: &[String],
    sight: &Sight,
) -> Judgement {
    let shown = evidence.iter().flat_map(|text| {
        let named = pattern!(r#""(?:step|last_passing_check)":"(#[a0-9.]+)""#).captures_iter(text);
        named.filter_map(|found| found[1].parse().ok())
    });
    let exists = |id: &StepId| sight.replay.trace().is_some_and(|trace| trace.event(*id).is_some());
    let mut sieve = Sieve { shown: shown.filter(exists).collect(), dropped: 0 };

    let aspects = ASPECTS.map(|aspect| {
        let own =
            items(&verdict["aspects"]).iter().find(|item| choice(&item["aspect"]) == Some(aspect));
        let (rating, claims) = sieve.borne_out(own, "rating");
        JudgedAspect { aspect, rating: rating.unwrap_or(Rating::Unknown), claims }
    });
    let requirements = asked.into_iter().zip(1..).map(|(requirement, number): (_, u32)| {
        let is_own = |item: &&Value| spelled(&item["number"]) == number.to_string();
        let (status, claims) =
            sieve.borne_out(items(&verdict["requirements"]).iter().find(is_own), "status");
        Requirement { status: status.unwrap_or(Fulfilment::Unknown), claims, ..requirement }
    });
    Judgement {
        aspects: aspects.into(),
        requirements: requirements.collect(),
        dropped_claims: sieve.dropped,
    }
}

struct Sieve {
    shown: HashSet<StepId>,
    dropped: u32,
}

impl Sieve {
    /// An item's grade, unless none of its claims is left; and those claims.
    fn borne_out<T: serde::de::DeserializeOwned>(
        &mut self,
        item: Option<&Value>,
        grade: &str,
    ) -> (Option<T>, Vec<Claim>) {
        let Some(item) = item else { return (None, vec![]) };
        let made = items(&item["claims"]);
        let mut claims: Vec<_> = made.iter().filter_map(|claim| self.cited(claim)).collect();
        self.dropped += (made.len() - claims.len()) as u32;
        claims.truncate(MOST_CLAIMS);
        (choice(&item[grade]).filter(|_| !claims.is_empty()), claims)
    }

    fn cited(&self, claim: &Value) -> Option<Claim> {
        let mut seen = HashSet::new();
        let steps: Vec<_> = (named_steps(&claim["steps"]).into_iter())
            .filter(|id| self.shown.contains(id) && seen.insert(*id))
            .map(|StepId { agent, seq }| CitedStep { agent, seq })
            .take(MOST_CITED)
            .collect();
        let text = sentence(&claim["text"])?;
        (!steps.is_empty()).then_some(Claim { text, steps })
    }
}

/// `"#4"`, `4` and `"step 4"` all name a step. The number in `"tax.py:4"` or `"prompt 4"` does not.
fn named_steps(citation: &Value) -> Vec<StepId> {
    match citation {
        Value::Array(several) => several.iter().flat_map(named_steps).collect(),
        Value::Object(_) => named_steps(&citation["step"]),
        _ => {
            let text = spelled(citation);
            let is_bare = pattern!(r"^(?i-u:steps?)?[a0-9.,# ]+$").is_match(&text);
            let names = pattern!(r"(#?)(a?[0-9]+(?:\.[0-9]+)*)").captures_iter(&text);
            let meant = names.filter(|found| is_bare || !found[1].is_empty());
            meant.filter_map(|found| found[2].parse().ok()).collect()
        }
    }
}

fn spelled(number: &Value) -> String {
    number.as_str().map_or_else(|| number.to_string(), str::to_owned)
}
