//! What befalls the disk under a running sidecar, and what a long day leaves in it.

use std::fs::{self, File};

use serde_json::{Value, json};

use crate::support::{Client, Listener, Scratch, complaint_of, eventually, json_of, text};
use crate::trace::logs::{Claude, with};

const LOG: &str = "home/.claude/projects/-r/s.jsonl";

/// A session in the user's own log folder that read and edited `repo/a.py`.
fn session() -> (Scratch, String) {
    let scratch = Scratch::new();
    let repo = scratch.repository("repo", &["a.py", "test_a.py"]);
    let log = Claude::new(&repo).user("Mend it.").read("a.py").edit("a.py");
    let log = scratch.write(LOG, log.bash("pytest", "1 failed", 1).text());
    (scratch, log)
}

/// With the parameters of nearly every method. A panic fails the test.
fn call(client: &mut Listener, header: &Value, method: &str) -> Result<Value, String> {
    let spot = |played: u32| json!({ "path": "a.py", "played": played });
    let fields = json!({
        "replay": header["replay"], "offset": 0, "agent": 0, "seq": 0, "index": 0, "on": "today",
        "of": { "kind": "session" }, "before": spot(0), "after": spot(3), "lines": [1, 1],
        "ticked": true, "patterns": ["src"], "paths": ["a.py"], "notes": "Kept.",
        "conversation": "c", "text": "Why?", "attachments": [], "view": { "playhead": 0 },
        "exchange": 0, "files": [{ "path": "new.py" }],
    });
    client.ui(method, with(fields, spot(2)))
}

#[test]
fn a_replay_outlives_its_repository_and_its_log_and_says_what_is_gone() {
    let needs_neither =
        "dirs lots steps focus touches review scope tick setScope problems assistant ask";
    let needs_log = "step prompt text diff changes";
    let needs_repository = "readFile resolveFile marks place placeFiles planCreation create";
    for (gone, fine, refused) in
        [("repo", needs_log, needs_repository), (LOG, "readFile", needs_log)]
    {
        let (scratch, log) = session();
        let mut sidecar = scratch.command(&["lsp"]);
        sidecar.current_dir(scratch.path("repo"));
        let mut client = Listener::running(sidecar, &[&scratch.path("repo")]);
        let header = client.open_log(&log);
        let gone = scratch.path(gone);
        fs::remove_dir_all(&gone).or_else(|_| fs::remove_file(&gone)).unwrap();
        for method in needs_neither.split(' ').chain(fine.split(' ')) {
            call(&mut client, &header, method).expect(method);
        }
        for method in refused.split(' ') {
            let refusal = call(&mut client, &header, method).expect_err(method);
            assert!(
                refusal.contains("exist") || refusal.contains("missing"),
                "{method}: {refusal}"
            );
        }
        let limits = call(&mut client, &header, "review").unwrap()["limits"].to_string();
        assert!(limits.contains("missing") || limits.contains("does not exist"), "{limits}");
        assert!(!fs::exists(gone).unwrap());
    }
}

#[test]
fn a_home_that_is_read_only_or_full_costs_only_what_would_be_stored() {
    let (scratch, log) = session();
    scratch.allow("home", 0o555);
    let found = json_of(Scratch::finish(
        &mut scratch.unprivileged(&["sessions", "--json", "--search", "mend"]),
    ));
    assert_eq!(found[0]["id"], "s");
    let doctor = Scratch::finish(&mut scratch.unprivileged(&["doctor"]));
    assert!(text(&doctor.stdout).contains("cannot be written: permission denied"), "{doctor:?}");
    let fill = "mount -t tmpfs -o size=4k none full; head -c 4096 /dev/zero > full/all; export HOME=$PWD/full";
    fs::create_dir(scratch.path("full")).unwrap();
    let full = scratch.confined(fill, &["lsp"]);
    fs::create_dir(scratch.path("tmp")).unwrap();
    scratch.allow("tmp", 0o777);
    for mut sidecar in [scratch.unprivileged(&["lsp"])].into_iter().chain(full) {
        sidecar.env("TMPDIR", scratch.path("tmp"));
        let mut client = Listener::running(sidecar, &[]);
        let header = client.open_log(&log);
        for method in ["tick", "setScope", "saveNotes"] {
            assert!(call(&mut client, &header, method).unwrap_err().contains("cannot be written"));
        }
        assert!(
            call(&mut client, &header, "ask").unwrap()["remarks"].to_string().contains("not saved")
        );
        assert_eq!(
            call(&mut client, &header, "conversation").unwrap()["exchanges"][0]["question"],
            "Why?"
        );
        assert_eq!(call(&mut client, &header, "review").unwrap()["checks"]["state"], "failing");
        let demo = client.ui("open", json!({ "kind": "demo" })).unwrap();
        assert_eq!(demo["root"]["state"], "trusted");
    }
    scratch.allow("home", 0o755);
}

#[test]
fn an_output_that_does_not_fit_leaves_the_file_as_it_was() {
    let (scratch, log) = session();
    scratch.write("out/old.json", "old");
    std::os::unix::fs::symlink("out/old.json", scratch.path("link.json")).unwrap();
    for file in ["out/old.json", "link.json", "out/new.json"] {
        let mut command = scratch.command_of("/bin/sh");
        let limited = "trap '' XFSZ; ulimit -f 1; exec \"$0\" trace \"$1\" -o \"$2\"";
        command.args(["-c", limited, crate::support::BINARY, &log, file]);
        assert!(complaint_of(Scratch::finish(&mut command)).contains("Cannot write"));
    }
    assert_eq!(fs::read_to_string(scratch.path("out/old.json")).unwrap(), "old");
    assert_eq!(fs::read_dir(scratch.path("out")).unwrap().count(), 1);
}

#[test]
#[cfg(target_os = "linux")]
fn every_verb_fails_when_stdout_takes_nothing() {
    let (scratch, log) = session();
    let verbs: [&[&str]; 6] = [
        &["trace", &log],
        &["review", &log],
        &["compare", &log, &log],
        &["ask", &log, "Why?"],
        &["sessions"],
        &["doctor"],
    ];
    for verb in verbs {
        let full = File::options().write(true).open("/dev/full").unwrap();
        let output = scratch.command(verb).stdout(full).output().unwrap();
        assert!(complaint_of(output).contains("Cannot write to stdout"), "{verb:?}");
    }
}

#[test]
#[cfg(target_os = "linux")]
fn a_hundred_closed_replays_leave_no_thread_and_no_open_file() {
    let (scratch, log) = session();
    let mut client = Listener::start(&scratch, &[]);
    let process = client.process_id();
    let count = |kind: &str| fs::read_dir(format!("/proc/{process}/{kind}")).unwrap().count();
    let mut cycle = || {
        let header = client.open_log(&log);
        for method in ["follow", "review", "close"] {
            call(&mut client, &header, method).unwrap();
        }
    };
    cycle();
    let (threads, files) = (count("task"), count("fd"));
    (0..100).for_each(|_| cycle());
    // A few workers may stay for the next request.
    eventually(|| (count("task") <= threads + 8 && count("fd") <= files).then_some(()));
}

#[test]
fn an_output_replaces_an_earlier_one_but_never_a_log() {
    let (scratch, log) = session();
    let other = scratch.write("other.jsonl", fs::read(&log).unwrap());
    for verb in [["trace", &log], ["build", "home"]] {
        let write_to = |file| scratch.run(&[&verb[..], &["-o", file]].concat());
        assert!(complaint_of(write_to(&other)).contains("would overwrite the log"));
        assert!(write_to("out.json").status.success() && write_to("out.json").status.success());
    }
    assert_eq!(fs::read(other).unwrap(), fs::read(log).unwrap());
}
