use serde_json::{Value, json};

use super::{Case, Endpoint, Reply, context_of};
use crate::support::{Scratch, column, items, text};
use crate::trace::logs::Claude;

fn sent(case: &Case, flags: &[&str]) -> Value {
    let endpoint = Endpoint::new([Reply::says("So.")]);
    assert_eq!(text(&case.ask(&endpoint, flags).stdout), "So.\n");
    endpoint.body(0)
}

fn find<'a>(list: &'a Value, field: &str, value: &str) -> &'a Value {
    items(list)
        .iter()
        .find(|item| item[field] == value)
        .unwrap_or_else(|| panic!("no {value} in {list}"))
}

#[test]
fn the_model_sees_the_replay() {
    let request = sent(&Case::showcase(), &[]);
    let system = request["messages"][0]["content"].as_str().unwrap();
    assert!(
        ["](jump)", "](step)", "](create)", "Templates: test"]
            .iter()
            .all(|part| system.contains(part))
    );
    let context = context_of(&request);
    assert_eq!(
        *find(&context["nodes"], "id", "orchard/billing/pricing.py"),
        json!({
            "id": "orchard/billing/pricing.py",
            "name": "pricing.py",
            "category": "source",
            "properties": { "touch": "edit", "visits": 7, "lines": 43 },
            "inputs": ["orchard/billing/promo.py", "orchard/config.py"],
            "outputs": ["orchard/billing/invoice.py", "tests/test_pricing.py", "tests/test_promo.py"],
        })
    );
    assert_eq!(
        find(&context["nodes"], "id", "tests/test_models.py")["properties"]["touch"],
        "none"
    );
    for (from, to, port) in [
        ("web/src/components/basket.ts", "web/src/api.ts", "import"),
        ("CHANGELOG.md", "README.md", "move"),
    ] {
        assert!(
            items(&context["connections"])
                .contains(&json!({ "from": from, "to": to, "port": port }))
        );
    }
    let env = &context["variables"]["env"];
    assert_eq!((&env["agent"], &env["branch"]), (&json!("claude-code"), &json!("main")));
    assert_eq!((items(&context["prompts"]).len(), items(&context["steps"]).len()), (3, 71));
    assert!(
        find(&context["steps"], "step", "#24")["output"]
            .as_str()
            .unwrap()
            .contains("unknown promo code")
    );
    assert!(
        find(&context["steps"], "step", "#26")["diff"].as_str().unwrap().contains("code.upper()")
    );
    assert!(context["left_out"].is_null());
}

#[test]
fn imports_are_found_in_five_languages() {
    let files = [
        (
            "web/a.tsx",
            "import b from './b.js';\nexport * from \"./lib\";\n// import './no';\nimport('@/c'); <p/>;\nimport 'react';\n",
        ),
        ("web/b.ts", ""),
        ("web/lib/index.ts", ""),
        ("web/src/c.ts", ""),
        ("web/no.ts", ""),
        ("js/a.js", "\u{feff}const b = require('../js/b');\r\nconst s = \"require('./no')\";\r\n"),
        ("js/b.cjs", ""),
        ("js/no.js", ""),
        (
            "src/p/a.py",
            "import os, p.b\nfrom . import c\n\ndef f():\n    from .q.d import (\n        x,\n    )\n",
        ),
        ("src/p/__init__.py", ""),
        ("src/p/b.py", ""),
        ("src/p/c.py", ""),
        ("src/p/q/d.py", ""),
        ("rs/Cargo.toml", "[package]\nname = \"my-crate\"\n"),
        ("rs/src/lib.rs", "mod a;\n"),
        (
            "rs/src/a.rs",
            "mod inner;\nuse crate::{b::{self, X}, c::d as e};\nuse std::io;\n\nmod tests {\n    use super::*;\n}\n",
        ),
        ("rs/src/a/inner.rs", "use super::*;\n"),
        ("rs/src/b.rs", ""),
        ("rs/src/c/mod.rs", ""),
        ("rs/src/c/d.rs", ""),
        ("rs/tests/all.rs", "use my_crate::a::Thing;\n"),
        ("go/go.mod", "module example.invalid/m\n"),
        ("go/a/a.go", "package a\n\nimport (\n\t\"fmt\"\n\n\tx \"example.invalid/m/b\"\n)\n"),
        ("go/b/b.go", ""),
        ("go/b/b_test.go", ""),
        ("go/main.go", "package main\n\nimport \"example.invalid/m/a\"\n"),
    ];
    let wanted = [
        ("web/a.tsx", json!(["web/b.ts", "web/lib/index.ts", "web/src/c.ts"]), json!([])),
        ("js/a.js", json!(["js/b.cjs"]), json!([])),
        ("src/p/a.py", json!(["src/p/b.py", "src/p/c.py", "src/p/q/d.py"]), json!([])),
        (
            "rs/src/a.rs",
            json!(["rs/src/a/inner.rs", "rs/src/b.rs", "rs/src/c/d.rs"]),
            json!(["rs/src/a/inner.rs", "rs/src/lib.rs", "rs/tests/all.rs"]),
        ),
        ("go/a/a.go", json!(["go/b/b.go"]), json!(["go/main.go"])),
    ];
    let case = Case::of(&files, |repo| {
        wanted
            .iter()
            .fold(Claude::new(repo).user("Go."), |log, (path, ..)| {
                log.edit(&format!("{repo}/{path}"))
            })
            .text()
    });
    let context = context_of(&sent(&case, &[]));
    for (path, inputs, outputs) in wanted {
        let node = find(&context["nodes"], "id", path);
        assert_eq!((&node["inputs"], &node["outputs"]), (&inputs, &outputs), "{path}");
    }
}

#[test]
fn any_session_fits_the_budget_and_the_failure_stays() {
    let case = Case::of(&[], |repo| {
        let log = Claude::new(repo).user("长".repeat(50_000)).bash(
            "pytest",
            &format!("{}\nthe cause", "x\n".repeat(50_000)),
            1,
        );
        (0..3_000)
            .fold(log, |log, n| log.user(format!("And {n}.")).read(&format!("{repo}/file{n}.py")))
            .text()
    });
    for budget in [1_500, 8_000, 24_000] {
        let request = sent(&case, &["--budget", &budget.to_string()]);
        let characters: usize =
            column(&request["messages"], "content").iter().map(|text| text.chars().count()).sum();
        assert!(
            (budget * 3 / 2..budget * 33 / 10).contains(&characters),
            "{characters} for {budget}"
        );
        let context = context_of(&request);
        assert!(
            find(&context["steps"], "step", "#0")["output"]
                .as_str()
                .unwrap()
                .ends_with("the cause")
        );
        assert!(context["left_out"][0].as_str().unwrap().ends_with("of 3001 steps"));
    }
}

#[test]
fn no_text_or_attachment_overdraws_the_budget() {
    let awkward = "\u{1}\"\\é😀\n".repeat(4_000);
    let deep = format!("{}a.py", "目录/".repeat(60));
    let case = Case::of(&[(&deep, &awkward)], |repo| {
        let log =
            Claude::new(repo).user(&*awkward).call(&"t".repeat(9_000), json!({})).result("", true);
        log.bash(&format!("pytest {awkward}"), &awkward, 1).edit(&format!("{repo}/{deep}")).text()
    });
    let attachments = [
        json!({ "kind": "file", "path": deep }),
        json!({ "kind": "step", "agent": 0, "seq": 1 }),
        json!({ "kind": "selection", "path": deep, "lines": [1, 2], "text": awkward }),
    ];
    for budget in [1_000, 1_300, 2_000, 3_000, 6_000, 24_000] {
        let mut page = case.page_with(json!({ "kind": "editor", "name": "m", "budget": budget }));
        page.call("saveNotes", json!({ "notes": awkward })).unwrap();
        for count in [0, 3, 12] {
            let attached: Vec<_> = attachments.iter().cycle().take(count).collect();
            let view = json!({ "playhead": 2, "selection": deep });
            match page.call("previewQuestion", json!({ "attachments": attached, "view": view })) {
                Ok(sent) => {
                    assert!(sent["tokens"].as_u64().unwrap() <= budget, "{count} in {budget}")
                }
                Err(refusal) => assert!(
                    count > 0 && budget < 24_000 && refusal.contains("not fit"),
                    "{count} in {budget}"
                ),
            }
        }
    }
}

#[test]
fn a_file_is_read_as_it_was_at_a_step_unless_it_is_secret_or_ignored() {
    let write = |log: Claude, file: String, text: &str| {
        let input = json!({ "file_path": file, "content": text });
        log.call("Write", input).result(&format!("File created successfully at: {file}"), false)
    };
    let case = Case::of(&[("a.py", "b\n"), (".gitignore", "built/\n")], |repo| {
        let log =
            write(Claude::new(repo).user("Go.").bash("ls", "", 0), format!("{repo}/a.py"), "a\n");
        let log = log.edit(&format!("{repo}/a.py"));
        let log = write(log, format!("{repo}/built/gone.txt"), "hidden-1\n");
        write(log, format!("{repo}/.env"), "PLAIN=hidden-2\n").text()
    });
    let looks = [
        ("a.py", "#0", "did not exist"),
        ("a.py", "#1", "1| a\n"),
        ("a.py", "", "1| b\n"),
        ("a.py", "#9", "no step #9"),
        ("built/gone.txt", "#4", "ignored by git"),
        ("x/../built/gone.txt", "#4", "no path"),
        (".env", "#4", "may hold secrets"),
    ];
    let calls = looks
        .map(|(path, step, _)| Reply::calls("read_file", json!({ "path": path, "step": step })));
    let endpoint = Endpoint::new(calls.into_iter().chain([Reply::says("So.")]));
    assert!(text(&case.ask(&endpoint, &[]).stderr).contains("Read a.py as it was after #1."));
    let last = endpoint.body(looks.len());
    let results = items(&last["messages"]).iter().filter(|message| message["role"] == "tool");
    let results: Vec<_> = results.map(|message| message["content"].as_str().unwrap()).collect();
    assert_eq!(results.len(), looks.len());
    for (result, (.., wanted)) in results.iter().zip(looks) {
        assert!(result.contains(wanted) && !result.contains("hidden-"), "{result}");
    }
}

#[test]
fn the_preview_is_the_request_and_sends_nothing() {
    let (case, endpoint) = (Case::showcase(), Endpoint::new([Reply::says("So.")]));
    let mut page = case.page(&endpoint);
    page.call("saveNotes", json!({ "notes": "Prices are in cents." })).unwrap();
    let picture = "data:image/png;base64,AAAA";
    let question = json!({
        "view": { "playhead": 11, "selection": "orchard/cli.py", "lens": 1 },
        "attachments": [
            { "kind": "picture", "url": picture },
            { "kind": "selection", "path": "orchard/cli.py", "lines": [7, 8], "text": "a\nb" },
            { "kind": "file", "path": "Makefile" },
            { "kind": "step", "agent": 0, "seq": 10 },
        ],
    });
    page.call("assistant", json!({})).unwrap();
    let preview = page.call("previewQuestion", question.clone()).unwrap();
    assert!(endpoint.heard().is_empty());
    assert_eq!(preview["to"]["url"], format!("{}/chat/completions", endpoint.url));
    page.ask(question);
    let request = endpoint.body(0);
    assert_eq!(serde_json::from_str::<Value>(preview["body"].as_str().unwrap()).unwrap(), request);
    assert_eq!(
        request["messages"][1]["content"][1],
        json!({ "type": "image_url", "image_url": { "url": picture } })
    );
    let context = context_of(&request);
    let (variables, attached) = (&context["variables"], &context["attachments"]);
    assert_eq!(variables["custom"]["notes"], "Prices are in cents.");
    assert_eq!(
        ["playhead", "selection", "lens"].map(|name| &variables["node_vars"][name]),
        ["#a1.1", "orchard/cli.py", "subagent a1"]
    );
    assert!(
        find(&context["steps"], "step", "#a1.1")["output"].is_string()
            && context["canvas_image"].is_string()
    );
    assert_eq!(attached[0]["text"], "7| a\n8| b\n");
    assert!(
        attached[1]["text"].as_str().unwrap().contains("unittest")
            && attached[2]["current_step"]["output"].is_string()
    );
    let remote =
        json!({ "attachments": [{ "kind": "picture", "url": "http://example.invalid/a.png" }] });
    assert!(page.call("ask", remote).unwrap_err().contains("not a PNG"));
}

#[test]
fn no_secret_leaves_by_any_field_or_tool() {
    let token = format!("ghp_{}", "a1B2".repeat(9));
    let files = [
        (".env", "PLAIN=hidden-1\n"),
        (".gitignore", "built/\n"),
        ("built/out.txt", "hidden-2"),
        (
            "app.py",
            &format!("a = 1\nurl = 'https://{token}@example.invalid'\nown = 'plainkeyvalue'\n"),
        ),
    ];
    let case = Case::of(&files, |repo| {
        let log = Claude::new(repo).user(format!("Deploy with {token}")).bash(
            "cat .env",
            "PLAIN=hidden-1",
            0,
        );
        log.bash("echo PLAIN=hidden-3 >> .env", "", 0)
            .bash("echo PLAIN=hidden-6 > .env.local", "Permission denied", 1)
            .call("post", json!({ "body": format!("Use\n{token}") }))
            .result("Refused.", true)
            .bash(&format!("deploy --with {token}"), &format!("\u{1b}[31m{token}"), 1)
            .text()
    });
    case.scratch.write("outside.txt", "hidden-4");
    #[cfg(unix)]
    std::os::unix::fs::symlink(".env", format!("{}/harmless.txt", case.repo)).unwrap();
    let reads = [".env", "built/out.txt", "../outside.txt", "harmless.txt", ".git/HEAD", "app.py"];
    let script = reads.map(|path| Reply::calls("read_file", json!({ "path": path })));
    let others = [
        Reply::calls("read_step", json!({ "step": "#0" })),
        Reply::calls("scan_session", json!({})),
        Reply::says("So."),
    ];
    let endpoint = Endpoint::new(script.into_iter().chain(others));
    let mut command = case.command(&endpoint, &[]);
    command.env("NIGHTWALK_API_KEY", "plainkeyvalue").env("SOME_VARIABLE", "hidden-5");
    assert_eq!(text(&Scratch::finish(&mut command).stdout), "So.\n");
    let last = endpoint.body(8).to_string();
    assert!(last.contains("1| a = 1") && last.contains("Deploy with [secret]"));
    assert!(
        !["a1B2", "hidden-", "plainkeyvalue", "refs/heads"]
            .iter()
            .any(|secret| last.contains(secret)),
        "{last}"
    );
    assert!(endpoint.heard()[0].head.contains("authorization: bearer plainkeyvalue"));
}

#[test]
fn calls_in_parts_and_whole_calls_both_get_their_results() {
    let part = |index: u32, call: Value| json!({ "tool_calls": [crate::trace::logs::with(call, json!({ "index": index }))] });
    let in_parts = Reply::stream()
        .delta(json!({ "content": "Looking.", "reasoning_content": "Hm." }))
        .delta(part(0, json!({ "id": "a", "function": { "name": "read_step", "arguments": "{\"step\":" } })))
        .delta(part(1, json!({ "id": "b", "function": { "name": "scan_session", "arguments": "{\"kind\":\"failure\"}" } })))
        .delta(part(0, json!({ "function": { "arguments": "24}" } })));
    let whole = |id: &str, name: &str| {
        let arguments = json!({ "path": "Makefile", "first_line": 2, "last_line": 2 }).to_string();
        json!({ "id": id, "function": { "name": name, "arguments": arguments }, "extra_content": { "signed": id } })
    };
    let unnumbered = Reply::stream()
        .delta(json!({ "tool_calls": [whole("c", "read_file"), whole("d", "write_file")] }));
    let endpoint = Endpoint::new([in_parts.done(), unnumbered.done(), Reply::says("Found.")]);
    let output = Case::showcase().ask(&endpoint, &[]);
    assert_eq!(text(&output.stdout), "Looking.\n\nFound.\n");
    assert!(text(&output.stderr).contains("Read Makefile."));
    let messages = &endpoint.body(2)["messages"];
    let result = |id| find(messages, "tool_call_id", id)["content"].as_str().unwrap();
    assert!(result("a").contains("ValueError") && result("d").contains("no tool"));
    assert_eq!((result("b").lines().count(), result("c").lines().count()), (5, 2));
    assert_eq!(messages[2]["reasoning_content"], "Hm.");
    assert_eq!(messages[5]["tool_calls"][0]["extra_content"], json!({ "signed": "c" }));
}
