use serde_json::json;

use super::{Case, Endpoint, Reply};
use crate::support::{Scratch, json_of, text};

#[test]
fn each_spelling_gives_its_action() {
    let case = Case::showcase();
    let subagent = &case.scratch.json(&["trace", &case.log])["agents"][1]["id"];
    let reply = "[pricing.py:23-28](jump) [web/src](jump) [#4](step) [#a2.4](step) \
        [tests/test_money.py](create) [README.md](create) [/home/dev/orchard/Makefile:2-99](jump) \
        [docs/field notes.md](jump) [the prices](docs/pricing.md#L2)\n\n\
        Also orchard/cli.py:3, `orchard/config.py` and 看orchard/util/__init__.py吧.";
    let jump = |path: &str| json!({ "kind": "jump", "path": path });
    let lined = |path: &str, first: u32, last: u32| json!({ "kind": "jump", "path": path, "lines": [[first, last]] });
    let wanted = json!([
        lined("orchard/billing/pricing.py", 23, 28),
        jump("web/src"),
        { "kind": "step", "seq": 4 },
        { "kind": "step", "seq": 4, "agent": subagent },
        { "kind": "create", "path": "tests/test_money.py" },
        jump("README.md"),
        lined("Makefile", 2, 5),
        jump("docs/field notes.md"),
        lined("docs/pricing.md", 2, 2),
        lined("orchard/cli.py", 3, 3),
        jump("orchard/config.py"),
        jump("orchard/util/__init__.py"),
    ]);
    assert_eq!(case.actions(reply), wanted);
}

#[test]
fn what_fails_a_check_or_stands_in_code_is_no_button() {
    let case = Case::showcase();
    let outside = case.scratch.write("outside/secret.txt", "x");
    #[cfg(unix)]
    std::os::unix::fs::symlink(case.scratch.path("outside"), format!("{}/link", case.repo))
        .unwrap();
    let reply = format!(
        "[gone.py](jump) [scripts/old_import.sh](jump) [__init__.py](jump) [#61](step) [#a3.0](step) \
         [../outside/secret.txt](jump) [{outside}](jump) [link/secret.txt](jump) \
         [../new.py](create) [docs/../../new.py](create) [/tmp/new.py](create) [~/new.py](create) \
         [.git/hooks/pre-commit](create) [README.md/new.py](create) [C:\\new.py](create) {}\
         `[README.md](jump)` https://example.invalid/README.md and/or the docs\n\n\
         ```\n[README.md](jump) README.md\n```\n\n    [README.md](jump)\n",
        if cfg!(unix) { "[link/new.py](create) " } else { "" }
    );
    assert_eq!(case.actions(&reply), json!([]));
}

#[test]
fn a_hostile_reply_is_only_text() {
    let case = Case::showcase();
    let reply = "<script>alert(1)</script>\n\n<img src=x onerror=alert(1)> ![a leak](http://example.invalid/a.png) \
        [run](command:workbench.action.terminal.new) [js](javascript:alert(1)) [file](file:///etc/passwd) \
        [docs](https://example.invalid/) \u{1b}]0;title\u{7}\n\n";
    let reply = format!("{reply}{} deep", ">".repeat(20_000));
    let endpoint = Endpoint::new([Reply::says(&reply), Reply::says(&reply)]);
    let blocks = case.page(&endpoint).ask(json!({}))["blocks"].take();
    let shown = blocks.to_string();
    assert_eq!(
        blocks[0]["children"][0],
        json!({ "type": "text", "text": "<script>alert(1)</script>\n" })
    );
    assert_eq!(shown.matches("\"url\"").count(), 1);
    assert!(shown.contains("\"url\":\"https://example.invalid/\"") && shown.contains("a leak"));
    assert!(
        !["a.png", "command:", "javascript:", "passwd"].iter().any(|part| shown.contains(part))
    );
    let printed = case.ask(&endpoint, &[]).stdout;
    assert!(text(&printed).contains("title") && !printed.contains(&0x1b) && !printed.contains(&7));
}

#[test]
fn without_the_repository_only_the_files_that_the_log_shows_are_targets() {
    let case = Case::showcase();
    let endpoint = Endpoint::new([Reply::says(
        "[promo.py:3](jump) [orchard/cli.py](jump) [new.py](create) old_import.sh",
    )]);
    let mut command = case.scratch.command(&["ask", &case.log, "Why?", "--json"]);
    command.env("NIGHTWALK_BASE_URL", &endpoint.url).env("NIGHTWALK_MODEL", "scripted");
    let mut output = Scratch::finish(&mut command);
    assert!(text(&std::mem::take(&mut output.stderr)).contains("--repo"));
    let jump = json!({ "kind": "jump", "path": "orchard/billing/promo.py", "lines": [[3, 3]] });
    assert_eq!(json_of(output)["actions"], json!([jump]));
}
