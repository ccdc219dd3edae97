use super::logs::{Claude, exec_command, rollout};
use super::{steps, trace_of};
use crate::support::Scratch;

#[test]
fn each_file_has_one_spelling() {
    let log = Claude::new("/home/dev/r")
        .edit("file:///home/dev/r/my%20app/%E8%8B%B9.md")
        .edit("~/r/my app/苹.md")
        .edit("/home/dev/r/app/[id]/../../my app/苹.md")
        .bash("cd 'my app' && cat ./苹.md ../app/[id]/page.tsx", "a\nb", 0);
    let same = "edit my app/苹.md";
    assert_eq!(
        steps(&trace_of(&log.records)),
        [same, same, same, "read my app/苹.md, read app/[id]/page.tsx"]
    );
}

#[test]
fn files_outside_the_repository_have_their_scope() {
    let log =
        Claude::new("/Users/dev/r").read("~/notes").edit("/private/tmp/plan").read("/etc/hosts");
    assert_eq!(
        steps(&trace_of(&log.records)),
        [
            "read /Users/dev/notes in home",
            "edit /private/tmp/plan in tmp",
            "read /etc/hosts in other"
        ]
    );
}

#[test]
fn a_session_in_a_subfolder_counts_from_the_root() {
    let scratch = Scratch::new();
    let repo = scratch.repository("here", &["web/src/a.ts", "README.md"]);
    let traced = |cwd: &str| {
        let log = Claude::new(cwd).bash("cat src/a.ts ../README.md", "a\nb", 0);
        steps(&scratch.json(&["trace", &scratch.write("log", log.text()), "--repo", &repo]))
    };
    assert_eq!(traced(&format!("{repo}/web")), ["read web/src/a.ts, read README.md"]);
    // On another machine, only the list of files says where the root was.
    assert_eq!(traced("/elsewhere/clone/web"), ["read web/src/a.ts?, read README.md?"]);
}

#[test]
fn the_disk_settles_only_what_the_log_leaves_open() {
    let scratch = Scratch::new();
    let repo = scratch.repository("repo", &["src/a.ts", "src/b.ts", "b.md"]);
    let commands = ["cat gone.ts", "cat src/*.ts", "cat a.md 2>/dev/null || cat b.md"];
    let calls =
        commands.into_iter().flat_map(|command| exec_command(command, command, "x\ny\n", 0));
    let log = scratch.write("log", super::logs::lines(&rollout("t", calls)));
    assert_eq!(
        steps(&scratch.json(&["trace", &log, "--repo", &repo])),
        ["read gone.ts", "read src/a.ts?, read src/b.ts?", "read b.md?"]
    );
    assert_eq!(steps(&scratch.json(&["trace", &log])), ["read gone.ts", "", ""]);
}
