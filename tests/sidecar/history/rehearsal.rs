//! A session that really happens in a scratch repository, and is logged as an agent would log it.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::path::Path;

use jiff::{SignedDuration, Timestamp};
use serde_json::Value;
use walkdir::WalkDir;

use super::dialects::{Agent, Call};
use super::shown;
use crate::support::{Scratch, text};
use crate::trace::logs::lines;

pub type Tree = BTreeMap<String, String>;

const START: Timestamp = Timestamp::constant(1_735_732_800, 0);
/// No session lasts until then, and a file that was written just now is younger.
const TIME_OF_TESTS: Timestamp = Timestamp::constant(1_750_000_000, 0);
const PACE: SignedDuration = SignedDuration::from_secs(10);

pub struct Rehearsal<'a> {
    pub scratch: &'a Scratch,
    pub repo: String,
    /// The files just after each step.
    pub after: Vec<Tree>,
    pub(super) id: String,
    pub(super) agent: Agent,
    pub(super) records: Vec<Value>,
    pub(super) now: Timestamp,
}

impl<'a> Rehearsal<'a> {
    /// The files are a day old, in a folder that is no git repository yet.
    pub fn new(scratch: &'a Scratch, agent: Agent, files: &[(&str, &str)]) -> Self {
        let (repo, now) = (scratch.path("repo"), START - SignedDuration::from_hours(24));
        fs::create_dir_all(&repo).unwrap();
        let mut first =
            Self { scratch, repo, after: vec![], id: String::new(), agent, records: vec![], now };
        files.iter().for_each(|(path, text)| first.meddle(path, text));
        first.next(agent, "one")
    }

    /// Another session in the same folder, a day later.
    pub fn next(&self, agent: Agent, id: &str) -> Self {
        self.next_in(&self.repo, agent, id)
    }

    pub fn next_in(&self, folder: &str, agent: Agent, id: &str) -> Self {
        let (id, now) = (id.to_owned(), self.now + SignedDuration::from_hours(24));
        let repo = self.scratch.path(folder);
        let mut next = Self { repo, after: vec![], id, agent, records: vec![], now, ..*self };
        next.log_opening();
        next.prompt("Tend the orchard.");
        next
    }

    /// Commits all that is there, dated an hour before the next step.
    pub fn commit(&mut self) -> &mut Self {
        self.git(
            self.now - SignedDuration::from_hours(1),
            "git init -q && git add -A && git commit -qm work",
        )
    }

    /// A person runs this a day after the session.
    pub fn later(&mut self, script: &str) -> &mut Self {
        self.git(self.now + SignedDuration::from_hours(24), script)
    }

    pub fn prompt(&mut self, text: &str) -> &mut Self {
        self.now += PACE;
        self.log_prompt(text);
        self
    }

    pub fn read(&mut self, path: &str) -> &mut Self {
        self.step(Call::Read { path, lines: None })
    }

    pub fn read_lines(&mut self, path: &str, first: usize, count: usize) -> &mut Self {
        self.step(Call::Read { path, lines: Some((first, count)) })
    }

    pub fn write(&mut self, path: &str, text: &str) -> &mut Self {
        self.step(Call::Write { path, text })
    }

    pub fn edit(&mut self, path: &str, old: &str, new: &str) -> &mut Self {
        self.step(Call::Edit { path, old, new, is_everywhere: false })
    }

    pub fn bash(&mut self, command: &str) -> &mut Self {
        self.step(Call::Shell { command })
    }

    pub fn step(&mut self, call: Call) -> &mut Self {
        self.now += PACE;
        self.perform(call);
        self.date_new_files(self.now);
        self.after.push(self.tree());
        self
    }

    /// Someone else writes the file, between two steps.
    pub fn meddle(&mut self, path: &str, text: &str) {
        self.now += PACE;
        self.put(path, text);
        self.date_new_files(self.now);
    }

    /// Gives the file a time of writing, counted from the last record.
    pub fn redate(&self, path: &str, seconds: i64) {
        set_time(&Path::new(&self.repo).join(path), self.now + SignedDuration::from_secs(seconds));
    }

    /// Saves the log in its agent's own folder.
    pub fn log(&self) -> String {
        let log = self.scratch.write(&self.agent.log_path(&self.id), lines(&self.records));
        set_time(Path::new(&log), self.now);
        log
    }

    pub fn show(&self, path: &str, flags: &[&str]) -> Result<String, String> {
        shown(self.scratch.run(&[&["show", &self.log(), path], flags].concat()))
    }

    pub fn text(&self, path: &str) -> Option<String> {
        fs::read_to_string(Path::new(&self.repo).join(path)).ok()
    }

    pub fn tree(&self) -> Tree {
        let named = |file: walkdir::DirEntry| {
            let path = file.path().strip_prefix(&self.repo).unwrap().to_str().unwrap().to_owned();
            Some((path.clone(), self.text(&path)?))
        };
        self.files().filter_map(named).collect()
    }

    pub(super) fn put(&self, path: &str, text: &str) {
        self.scratch.write(&format!("{}/{path}", self.repo), text);
    }

    /// Its output and its exit code.
    pub(super) fn run(&self, time: Timestamp, script: &str) -> (String, i32) {
        let mut bash = self.scratch.command_of("bash");
        bash.args(["-c", "exec 2>&1; eval \"$1\"", "bash", script]).current_dir(&self.repo);
        bash.env("PATH", std::env::var_os("PATH").unwrap()).env("LC_ALL", "C.UTF-8");
        let date = format!("{} +0000", time.as_second());
        for who in ["AUTHOR", "COMMITTER"] {
            let facts = [("NAME", "test"), ("EMAIL", "test@localhost"), ("DATE", &date)];
            bash.envs(facts.map(|(fact, value)| (format!("GIT_{who}_{fact}"), value)));
        }
        let ran = Scratch::finish(&mut bash);
        (text(&ran.stdout).to_owned(), ran.status.code().unwrap())
    }

    fn git(&mut self, time: Timestamp, script: &str) -> &mut Self {
        let (output, code) = self.run(time, script);
        assert_eq!(code, 0, "{script}: {output}");
        self.date_new_files(time);
        self
    }

    fn files(&self) -> impl Iterator<Item = walkdir::DirEntry> {
        let entries = WalkDir::new(&self.repo).into_iter();
        let entries = entries.filter_entry(|entry| entry.file_name() != ".git");
        entries.map(Result::unwrap).filter(|entry| entry.file_type().is_file())
    }

    fn date_new_files(&self, time: Timestamp) {
        let is_new = |file: &walkdir::DirEntry| {
            file.metadata().unwrap().modified().unwrap() > TIME_OF_TESTS.try_into().unwrap()
        };
        self.files().filter(is_new).for_each(|file| set_time(file.path(), time));
    }
}

fn set_time(file: &Path, time: Timestamp) {
    File::open(file).unwrap().set_modified(time.try_into().unwrap()).unwrap();
}
