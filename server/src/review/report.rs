//! The findings, joined with what the user has stored.

use std::cmp::Reverse;
use std::collections::BTreeSet;
use std::fmt;
use std::sync::Arc;

use anyhow::{Context, Result};
use clap::ValueEnum;
use parking_lot::Mutex;

use super::case::Case;
use super::found::{Found, Row, paths};
use super::words::{listed, quoted};
use super::{Scope, Stored, risk, rules};
use crate::rpc::protocol::*;
use crate::secrets::mask;
use crate::trace::Touch;

const MOST_STEPS: usize = 500;
const MOST_ROWS: usize = 200;
const MOST_UNVISITED: usize = 50;

/// What the rules have found. It holds for one state of the log.
#[derive(Default)]
pub struct Memo(Mutex<Option<Arc<Examined>>>);

struct Examined {
    had_root: bool,
    findings: Vec<Found>,
    limits: Vec<String>,
}

/// One session under review, for the length of a request.
pub struct Reviewer<'a> {
    case: Case<'a>,
    memo: &'a Memo,
    /// As the log has it, and as it is now.
    roots: Vec<&'a str>,
}

impl<'a> Reviewer<'a> {
    pub fn new(case: Case<'a>, memo: &'a Memo) -> Self {
        let roots = [case.root().and_then(|root| root.to_str()), case.trace.root.as_deref()];
        Self { roots: roots.into_iter().flatten().collect(), case, memo }
    }

    /// With `scope` in place of the stored one, if that is given.
    pub fn report(&self, scope: Option<Scope>) -> ReviewReport {
        let (stored, stored_scope, mut limits) = self.stored();
        let (examined, scope) = (self.examined(), scope.or(stored_scope));
        let strays = scope.as_ref().and_then(|scope| rules::strays(&self.case, scope));
        let mut found: Vec<_> = examined.findings.iter().chain(&strays).collect();
        found.sort_by_key(|found| (Reverse(found.severity), found.kind));
        let mut findings: Vec<_> = found.iter().map(|found| self.finding(found, &stored)).collect();
        findings.sort_by_key(|finding| finding.dismissed);
        limits.extend(examined.limits.iter().cloned());
        let idle = scope.iter().flat_map(|scope| scope.idle_patterns(self.lots().map(|lot| lot.1)));
        let idle: Vec<_> = idle.collect();
        limits
            .extend((!idle.is_empty()).then(|| format!("No known file matches {}.", listed(idle))));
        ReviewReport {
            checks: self.case.checks(),
            files: risk::files(&self.case, &found, &stored),
            scope: scope.map(|scope| self.summary(&scope)),
            findings,
            limits,
        }
    }

    pub fn scope(&self, patterns: &[String]) -> Result<Option<Scope>> {
        let city = self.case.city;
        let is_name =
            |name: &str| city.id(name).is_some() || city.folders().any(|dir| dir.0 == name);
        Scope::new(patterns, &self.roots, is_name)
    }

    pub fn set_scope(&self, patterns: &[String]) -> Result<()> {
        let patterns = self.scope(patterns)?.map(|scope| scope.patterns).unwrap_or_default();
        Stored::update(self.session(), |stored| stored.scope = patterns)
    }

    pub fn tick(&self, TickParams { path, ticked, edits, .. }: TickParams) -> Result<()> {
        let file = self.case.file(&path).filter(|file| risk::is_listed(file));
        let count =
            file.with_context(|| format!("This session did not change {path}."))?.edits.len()
                as u32;
        Stored::update(self.session(), |stored| match ticked {
            true => drop(stored.ticks.insert(path, edits.map_or(count, |seen| seen.min(count)))),
            false => drop(stored.ticks.remove(&path)),
        })
    }

    pub fn dismiss(&self, DismissParams { id, dismissed, .. }: DismissParams) -> Result<()> {
        if !dismissed {
            return Stored::update(self.session(), |stored| drop(stored.dismissed.remove(&id)));
        }
        let strays = self.stored().1.and_then(|scope| rules::strays(&self.case, &scope));
        let examined = self.examined();
        let found = examined.findings.iter().chain(&strays).find(|found| found.id() == id);
        let subjects = self.subjects(found.context("This session no longer has that finding.")?);
        Stored::update(self.session(), |stored| {
            stored.dismissed.entry(id).or_default().extend(subjects)
        })
    }

    pub fn scope_map(&self) -> ScopeMap {
        self.stored().1.map(|scope| self.placed(&scope)).unwrap_or_default()
    }

    pub fn session(&self) -> &str {
        &self.case.trace.session.key
    }

    /// A store that cannot be read costs the user their ticks, and not the review.
    fn stored(&self) -> (Stored, Option<Scope>, Vec<String>) {
        let mut limits = vec![];
        let mut tell = |error: &anyhow::Error| {
            limits.push(format!("What was stored is left out: {}", quoted(&error.to_string())));
        };
        let stored = Stored::read(self.session()).inspect_err(&mut tell).unwrap_or_default();
        let scope = self.scope(&stored.scope).inspect_err(tell).unwrap_or_default();
        (stored, scope, limits)
    }

    fn examined(&self) -> Arc<Examined> {
        let had_root = self.case.root().is_some();
        let known = self.memo.0.lock().clone().filter(|known| known.had_root == had_root);
        known.unwrap_or_else(|| {
            let findings = rules::apply(&self.case);
            let examined = Arc::new(Examined { had_root, findings, limits: self.case.limits() });
            Arc::clone(self.memo.0.lock().insert(examined))
        })
    }

    fn finding(&self, found: &Found, stored: &Stored) -> Finding {
        let steps = found.rows.iter().flat_map(|row| row.others.iter().chain([&row.position]));
        let steps: BTreeSet<usize> = steps.copied().collect();
        let steps = steps.iter().skip(steps.len().saturating_sub(MOST_STEPS));
        let evidence = |row: &Row| Evidence {
            note: row.note.clone(),
            position: row.position as u32,
            step: self.case.name(row.position).to_string(),
            path: row.path.as_deref().map(|path| mask(path).into_owned()),
            lines: row.lines,
        };
        let id = found.id();
        Finding {
            dismissed: stored
                .dismissed
                .get(&id)
                .is_some_and(|seen| self.subjects(found).is_subset(seen)),
            id,
            kind: found.kind,
            severity: found.severity,
            message: found.message.clone(),
            paths: paths(&found.rows).into_iter().map(|path| mask(path).into_owned()).collect(),
            steps: steps.clone().map(|&at| self.case.trace.order[at].clone()).collect(),
            positions: steps.map(|&at| at as u32).collect(),
            evidence: found.rows.iter().take(MOST_ROWS).map(evidence).collect(),
        }
    }

    /// What a dismissal covers: the files, or for a finding about single steps, those.
    fn subjects(&self, found: &Found) -> BTreeSet<String> {
        use FindingKind::*;
        let subject = |row: &Row| match (&row.path, found.kind) {
            (None, _) | (_, TestWeakened | FailingCheck | Loop) => {
                self.case.name(row.position).to_string()
            }
            (Some(path), _) => path.clone(),
        };
        found.rows.iter().map(subject).collect()
    }

    fn summary(&self, scope: &Scope) -> ScopeSummary {
        let ScopeMap { patterns, inside, unvisited, strays, .. } = self.placed(scope);
        let path = |id: &u32| self.case.city.buildings()[*id as usize].path.clone();
        ScopeSummary {
            patterns,
            files: inside.len() as u32,
            unvisited: unvisited.len() as u32,
            unvisited_paths: unvisited.iter().take(MOST_UNVISITED).map(path).collect(),
            strays: strays.len() as u32,
        }
    }

    fn placed(&self, scope: &Scope) -> ScopeMap {
        let mut map = ScopeMap { patterns: scope.patterns.clone(), ..ScopeMap::default() };
        for (id, path) in self.lots() {
            let visited = self.case.file(path).filter(|file| file.touch > Touch::Hit);
            match (scope.holds(path), visited) {
                (true, _) => {
                    map.inside.push(id);
                    map.unvisited.extend(visited.is_none().then_some(id));
                }
                (false, Some(file)) if scope.is_left_by(file) => map.strays.push(id),
                (false, Some(file)) if file.touch == Touch::Read => map.detours.push(id),
                (false, _) => {}
            }
        }
        map
    }

    fn lots(&self) -> impl Iterator<Item = (u32, &str)> + Clone {
        (0..).zip(self.case.city.buildings().iter().map(|building| &*building.path))
    }
}

impl fmt::Display for FindingKind {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.pad(self.to_possible_value().ok_or(fmt::Error)?.get_name())
    }
}
