use std::fs::{self, File};
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Output, Stdio};

use serde_json::{Value, json};
use tempfile::TempDir;
use walkdir::WalkDir;

use super::{BINARY, Running, json_of};

pub fn fixtures() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../tests/fixtures").canonicalize().unwrap()
}

/// Their names, such as `claude/bugfix`.
pub fn recordings() -> Vec<String> {
    let within = |folder: &str| {
        let entries = fs::read_dir(fixtures().join("recorded").join(folder)).unwrap();
        let folders = entries.map(Result::unwrap).filter(|entry| entry.path().is_dir());
        folders.map(|entry| entry.file_name().into_string().unwrap()).collect::<Vec<_>>()
    };
    let of_agent =
        |agent: String| within(&agent).into_iter().map(move |name| format!("{agent}/{name}"));
    let names: Vec<_> = within("").into_iter().flat_map(of_agent).collect();
    assert!(names.len() >= 53);
    names
}

/// What really happened in a recording such as `claude/bugfix`.
pub fn truth(recording: &str) -> Value {
    let file = fixtures().join("recorded").join(recording).join("truth.json");
    serde_json::from_slice(&fs::read(file).unwrap()).unwrap()
}

/// A folder for one test. The product runs in it, with `home` below it as its home folder.
/// Paths go in relative to it, and come out absolute.
pub struct Scratch {
    _folder: TempDir,
    root: PathBuf,
}

impl Scratch {
    pub fn new() -> Self {
        let folder = tempfile::tempdir().unwrap();
        let root = folder.path().canonicalize().unwrap();
        fs::create_dir(root.join("home")).unwrap();
        Self { _folder: folder, root }
    }

    pub fn path(&self, path: &str) -> String {
        self.root.join(path).components().collect::<PathBuf>().to_str().unwrap().to_owned()
    }

    pub fn write(&self, path: &str, content: impl AsRef<[u8]>) -> String {
        let file = self.root.join(path);
        fs::create_dir_all(file.parent().unwrap()).unwrap();
        fs::write(file, content).unwrap();
        self.path(path)
    }

    pub fn append(&self, path: &str, content: impl AsRef<[u8]>) {
        let file = self.root.join(path);
        fs::create_dir_all(file.parent().unwrap()).unwrap();
        let mut file = File::options().append(true).create(true).open(file).unwrap();
        file.write_all(content.as_ref()).unwrap();
    }

    pub fn copy(&self, from: &Path, to: &str) -> String {
        for entry in WalkDir::new(from).into_iter().map(Result::unwrap) {
            if entry.file_type().is_file() {
                let path = entry.path().strip_prefix(from).unwrap().display();
                self.write(&format!("{to}/{path}"), fs::read(entry.path()).unwrap());
            }
        }
        self.path(to)
    }

    /// The least that git takes for a repository, with these files of one line each.
    pub fn repository(&self, path: &str, files: &[&str]) -> String {
        self.write(&format!("{path}/.git/HEAD"), "ref: refs/heads/main\n");
        for folder in ["objects", "refs/heads"] {
            fs::create_dir_all(self.root.join(path).join(".git").join(folder)).unwrap();
        }
        for file in files {
            self.write(&format!("{path}/{file}"), format!("{file}\n"));
        }
        self.path(path)
    }

    /// Puts a recording into the home folder, and gives its main log.
    pub fn recording(&self, name: &str) -> String {
        self.copy(&fixtures().join("recorded").join(name).join("home"), "home");
        self.path(truth(name)["log"].as_str().unwrap())
    }

    /// A Claude Code log of a session that ran in `cwd` and read these files of seven lines.
    pub fn log_of_reads(&self, path: &str, cwd: &str, files: &[impl AsRef<str>]) -> String {
        let session = Path::new(path).file_stem().unwrap().to_str();
        let message = |role: &str, content: Value| json!({ "type": role, "message": { "role": role, "content": content } });
        let mut records = vec![message("user", "Look around.".into())];
        for (index, file) in files.iter().enumerate() {
            let (id, file) = (format!("toolu_{index}"), format!("{cwd}/{}", file.as_ref()));
            let call = json!({ "type": "tool_use", "id": id, "name": "Read", "input": { "file_path": file } });
            let answer = json!({ "type": "tool_result", "tool_use_id": id, "content": "1\ta" });
            // Claude Code counts an empty line after the last.
            let read = json!({ "filePath": file, "startLine": 1, "numLines": 1, "totalLines": 8 });
            let mut answer = message("user", json!([answer]));
            answer["toolUseResult"] = json!({ "type": "text", "file": read });
            records.extend([message("assistant", json!([call])), answer]);
        }
        let lines = records.into_iter().enumerate().map(|(index, mut record)| {
            record["uuid"] = index.to_string().into();
            record["parentUuid"] = index.checked_sub(1).map(|parent| parent.to_string()).into();
            record["sessionId"] = session.into();
            record["cwd"] = cwd.into();
            record["timestamp"] = "2026-01-01T00:00:00Z".into();
            format!("{record}\n")
        });
        self.write(path, lines.collect::<String>())
    }

    /// With no variable of the user's own, so that none of their logs or settings is in reach.
    pub fn command_of(&self, program: &str) -> Command {
        let mut command = Command::new(program);
        command.env_clear().current_dir(&self.root).stdin(Stdio::null());
        command.envs(["HOME", "USERPROFILE"].map(|name| (name, self.path("home"))));
        command
    }

    pub fn command(&self, arguments: &[&str]) -> Command {
        let mut command = self.command_of(BINARY);
        command.args(arguments);
        command
    }

    /// In a user namespace of its own, where the shell line `setup` may mount and set limits.
    /// `None`, with a word on stderr, where the system gives none.
    pub fn confined(&self, setup: &str, arguments: &[&str]) -> Option<Command> {
        let unshare = |line: &str| {
            let mut command = self.command_of("unshare");
            command.env("PATH", "/usr/bin:/bin").args(["-Urm", "sh", "-ec", line, BINARY]);
            command
        };
        if !unshare(setup).output().is_ok_and(|output| output.status.success()) {
            eprintln!("skipped: this system gives no user namespace");
            return None;
        }
        let mut command = unshare(&format!("{setup}; exec \"$0\" \"$@\""));
        command.args(arguments);
        Some(command)
    }

    /// As a user whom permissions bind. Root may do anything, so it runs a copy as nobody.
    #[cfg(unix)]
    pub fn unprivileged(&self, arguments: &[&str]) -> Command {
        use std::os::unix::fs::MetadataExt;
        use std::os::unix::process::CommandExt;
        if self.root.metadata().unwrap().uid() != 0 {
            return self.command(arguments);
        }
        let copy = self.path("nightwalk");
        if !Path::new(&copy).exists() {
            assert!(Command::new("cp").args([BINARY, &copy]).status().unwrap().success());
        }
        self.allow("", 0o755);
        let mut command = self.command_of(&copy);
        command.uid(65534).args(arguments);
        command
    }

    #[cfg(unix)]
    pub fn allow(&self, path: &str, mode: u32) {
        let permissions = std::os::unix::fs::PermissionsExt::from_mode(mode);
        fs::set_permissions(self.path(path), permissions).unwrap();
    }

    pub fn run(&self, arguments: &[&str]) -> Output {
        Self::finish(&mut self.command(arguments))
    }

    pub fn json(&self, arguments: &[&str]) -> Value {
        json_of(self.run(arguments))
    }

    /// Like `Command::output`, but a hang fails the test.
    pub fn finish(command: &mut Command) -> Output {
        let folder = tempfile::tempdir().unwrap();
        let [out, err] = ["out", "err"].map(|name| folder.path().join(name));
        command.stdout(File::create(&out).unwrap()).stderr(File::create(&err).unwrap());
        let status = Running(command.spawn().unwrap()).ended();
        Output { status, stdout: fs::read(out).unwrap(), stderr: fs::read(err).unwrap() }
    }
}
