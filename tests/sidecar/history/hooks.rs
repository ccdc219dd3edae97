//! Claude Code's hooks, which may rewrite a file just after the agent did.

use serde_json::{Value, json};

use super::dialects::Agent;
use super::rehearsal::Rehearsal;
use crate::support::Scratch;

/// The call that wrote `a.py`.
const WRITE: &str = "call_one_1";

/// Whether the log alone vouches for the final `a.py`, and for `b.py`, which was written before it.
fn vouched_after(hook: Value) -> [bool; 2] {
    let scratch = Scratch::new();
    let mut session = Rehearsal::new(&scratch, Agent::Claude, &[]);
    session.write("b.py", "y=2\n").write("a.py", "x=1\n").record(hook);
    session.later("rm a.py b.py");
    ["a.py", "b.py"].map(|path| session.show(path, &[]).is_ok())
}

/// As each version logs it.
fn records(name: &str, command: &str) -> [Value; 3] {
    let notice = format!("\u{1b}[1m{name}\u{1b}[22m [{command}] completed successfully");
    let started = json!({ "type": "hook_progress", "hookName": name, "command": command });
    let ended =
        json!({ "type": "hook_success", "hookName": name, "command": command, "toolUseID": WRITE });
    [
        json!({ "type": "system", "content": notice, "toolUseID": WRITE }),
        json!({ "type": "progress", "data": started, "toolUseID": WRITE }),
        json!({ "type": "attachment", "attachment": ended }),
    ]
}

#[test]
fn a_hook_casts_doubt_on_the_files_that_it_may_have_rewritten() {
    for (name, command, vouched) in [
        ("PostToolUse:Write", "./after-edit.sh", [false, true]),
        ("PostToolUse:Write", "jq -r .tool_input.file_path | xargs black", [false, true]),
        ("PostToolUse:Write", "uv run ruff format", [false, false]),
        ("PostToolUse:Bash", "./audit-log.sh", [true, true]),
        ("Stop", "npm run format", [false, false]),
        ("Stop", "cargo fmt", [true, true]),
        ("Stop", "./ring-bell.sh", [true, true]),
    ] {
        for record in records(name, command) {
            assert_eq!(vouched_after(record.clone()), vouched, "{record}");
        }
    }
}

#[test]
fn summaries_and_notices_count_and_built_in_hooks_do_not() {
    let infos = json!([{ "command": "say done" }, { "command": "black ." }]);
    let summary = json!({ "type": "system", "subtype": "stop_hook_summary", "hookInfos": infos });
    assert_eq!(vouched_after(summary), [false, false]);
    let notice = json!({ "type": "hook_additional_context", "hookName": "PostToolUse:Write", "toolUseID": WRITE });
    assert_eq!(vouched_after(json!({ "type": "attachment", "attachment": notice })), [false, true]);
    let [_, built_in, _] = records("PostToolUse:Write", "callback");
    assert_eq!(vouched_after(built_in), [true, true]);
}

#[test]
fn a_dated_file_shows_what_the_hook_left() {
    let scratch = Scratch::new();
    let mut session = Rehearsal::new(&scratch, Agent::Claude, &[]);
    let [hook, ..] = records("PostToolUse:Write", "ruff format");
    session.bash("true").write("a.py", "x=1\n").meddle("a.py", "x = 1\n");
    session.record(hook);
    assert_eq!(session.show("a.py", &[]).unwrap(), "x = 1\n");
    assert_eq!(session.show("a.py", &["--at", "1"]).unwrap(), "x=1\n");
}
