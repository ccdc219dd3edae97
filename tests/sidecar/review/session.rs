//! A Claude Code session whose edits really happen, in a repository of its own.

use std::fs;
use std::process::Output;

use serde_json::{Value, json};

use super::{Window, of_kind, texts};
use crate::support::Scratch;
use crate::trace::logs::Claude;

pub struct Session {
    pub scratch: Scratch,
    pub root: String,
    log: Claude,
}

impl Session {
    /// Paths and their texts.
    pub fn on(files: &[(&str, &str)]) -> Self {
        let scratch = Scratch::new();
        let root = scratch.repository("repo", &[]);
        files.iter().for_each(|(path, text)| drop(scratch.write(&format!("repo/{path}"), text)));
        Self { log: Claude::new(&root).user("Mend it."), scratch, root }
    }

    /// Each file holds `x = 1`.
    pub fn among(paths: &[&str]) -> Self {
        Self::on(&Vec::from_iter(paths.iter().map(|path| (*path, "x = 1\n"))))
    }

    pub fn logged(self, write: impl FnOnce(Claude) -> Claude) -> Self {
        Self { log: write(self.log), ..self }
    }

    pub fn file(&self, path: &str) -> String {
        if path.starts_with('/') { path.to_owned() } else { format!("{}/{path}", self.root) }
    }

    pub fn read(self, path: &str) -> Self {
        let file = self.file(path);
        let text = fs::read_to_string(&file).unwrap();
        let numbered = text.lines().zip(1..).map(|(line, number)| format!("{number}\t{line}\n"));
        let input = json!({ "file_path": file });
        self.logged(|log| log.call("Read", input).result(&numbered.collect::<String>(), false))
    }

    /// `old` is one or more whole lines.
    pub fn replace(self, path: &str, old: &str, new: &str) -> Self {
        let file = self.file(path);
        let text = fs::read_to_string(&file).unwrap();
        let (before, after) = text.split_once(old).unwrap();
        let changed = [before, new, after].concat();
        fs::write(&file, &changed).unwrap();
        // Claude Code shows a tab as two spaces.
        let signed = |(sign, part): (&str, &str)| {
            Vec::from_iter(part.lines().map(|line| format!("{sign}{}", line.replace('\t', "  "))))
        };
        let lines = [(" ", before), ("-", old), ("+", new), (" ", after)].map(signed).concat();
        let hunk = json!({
            "oldStart": 1, "oldLines": text.lines().count(),
            "newStart": 1, "newLines": changed.lines().count(), "lines": lines,
        });
        let input = json!({ "file_path": file, "old_string": old, "new_string": new });
        let result = json!({ "filePath": file, "originalFile": text, "structuredPatch": [hunk] });
        self.logged(|log| {
            let log = log.call("Edit", input).result("The file has been updated.", false);
            log.having(json!({ "toolUseResult": result }))
        })
    }

    /// Changes its first line.
    pub fn edit(self, path: &str) -> Self {
        let text = fs::read_to_string(self.file(path)).unwrap();
        let line = text.lines().next().unwrap();
        self.replace(path, &format!("{line}\n"), &format!("{line}0\n"))
    }

    /// Reads it first.
    pub fn mend(self, path: &str) -> Self {
        self.read(path).edit(path)
    }

    pub fn create(self, path: &str, text: &str) -> Self {
        let file = self.scratch.write(&format!("repo/{path}"), text);
        let input = json!({ "file_path": file, "content": text });
        let result = json!({ "type": "create", "filePath": file, "content": text });
        self.logged(|log| {
            let log = log.call("Write", input).result("File created successfully.", false);
            log.having(json!({ "toolUseResult": result }))
        })
    }

    pub fn remove(self, path: &str) -> Self {
        fs::remove_file(self.file(path)).unwrap();
        self.run(&format!("rm {path}"), "")
    }

    /// A call that its tool refuses.
    pub fn fail_to_edit(self, path: &str, old: &str) -> Self {
        let input = json!({ "file_path": self.file(path), "old_string": old, "new_string": "y" });
        self.logged(|log| log.call("Edit", input).result("String to replace not found.", true))
    }

    /// Only the log shows these commands: nothing is run.
    pub fn run(self, command: &str, output: &str) -> Self {
        self.logged(|log| log.bash(command, output, 0))
    }

    pub fn fail(self, command: &str, output: &str) -> Self {
        self.logged(|log| log.bash(command, output, 1))
    }

    /// Its steps are written inline, as Claude Code 1 does.
    pub fn delegate(self, work: impl FnOnce(Self) -> Self) -> Self {
        let task = json!({ "description": "Help", "prompt": "Help." });
        let launch = self.log.records.len();
        let mut session = work(self.logged(|log| log.call("Task", task).user("Help.")));
        for (index, record) in session.log.records.iter_mut().enumerate().skip(launch + 1) {
            record["isSidechain"] = true.into();
            record["parentUuid"] = (index > launch + 1).then(|| format!("u{}", index - 1)).into();
        }
        let id = format!("toolu_{launch}");
        let result = json!([{ "type": "tool_result", "tool_use_id": id, "content": "Done." }]);
        session.logged(|log| log.user(result))
    }

    /// Commits a line more in each of these files.
    pub fn commit(self, paths: &[&str]) -> Self {
        for file in paths.iter().map(|path| self.file(path)) {
            fs::write(&file, fs::read_to_string(&file).unwrap() + "# more\n").unwrap();
        }
        let git = |arguments: &[&str]| {
            let mut git = self.scratch.command_of("git");
            git.env("PATH", std::env::var_os("PATH").unwrap()).current_dir(&self.root);
            git.args(["-c", "user.name=test", "-c", "user.email=test@example.com"]);
            git.envs(
                ["GIT_AUTHOR_DATE", "GIT_COMMITTER_DATE"].map(|of| (of, "2025-01-01T00:00:00Z")),
            );
            assert!(git.args(arguments).status().unwrap().success());
        };
        git(&[&["add"], paths].concat());
        git(&["commit", "-qm", "Change"]);
        self
    }

    /// Writes the log as it stands.
    pub fn log(&self) -> String {
        self.scratch.write("session.jsonl", self.log.text())
    }

    pub fn source(&self) -> Value {
        json!({ "kind": "log", "path": self.log(), "repo": self.root })
    }

    pub fn window(&self) -> Window {
        Window::on(&self.scratch, self.source())
    }

    pub fn review(&self, flags: &[&str]) -> Output {
        self.scratch.run(&[&["review", &self.log(), "--repo", &self.root], flags].concat())
    }

    pub fn report(&self, flags: &[&str]) -> Value {
        crate::support::json_of(self.review(&[&["--json"], flags].concat()))
    }

    /// The message of each finding of this kind.
    pub fn said(&self, kind: &str) -> Vec<String> {
        let report = self.report(&[]);
        of_kind(&report, kind).iter().map(|one| one["message"].as_str().unwrap().into()).collect()
    }

    /// The files of all findings of this kind.
    pub fn named(&self, kind: &str) -> Vec<String> {
        let report = self.report(&[]);
        let findings = of_kind(&report, kind);
        findings.iter().flat_map(|one| texts(&one["paths"])).map(str::to_owned).collect()
    }
}
