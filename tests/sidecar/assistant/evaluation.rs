use std::fs;
use std::process::Output;

use serde_json::{Value, json};
use walkdir::WalkDir;

use super::{Case, Endpoint, Reply, context_of};
use crate::support::{Client, column, complaint_of, eventually, fixtures, items, json_of, text};
use crate::trace::logs::Claude;

fn session(repo: &str) -> Claude {
    let file = format!("{repo}/tax.py");
    let log = Claude::new(repo).user("Please round the `tax`,\nand don't touch the docs.");
    log.read(&file).edit(&file).bash("pytest", "1 passed", 0)
}

fn small() -> Case {
    Case::of(&[("tax.py", "b\n")], |repo| session(repo).text())
}

fn list() -> Reply {
    Reply::says(
        &json!({ "requirements": [{ "text": "Round the tax.", "quote": "Round the tax" }] })
            .to_string(),
    )
}

fn verdict(steps: Value) -> String {
    let claims = json!([{ "text": "It read first.", "steps": steps }]);
    json!({ "aspects": [{ "aspect": "exploration", "rating": "good", "claims": claims }] })
        .to_string()
}

impl Case {
    fn evaluate(&self, endpoint: &Endpoint, flags: &[&str]) -> Output {
        let evaluate = ["evaluate", &self.log, "--repo", &self.repo, "--model", "judge"];
        self.scratch.run(&[&evaluate[..], &["--base-url", &endpoint.url], flags].concat())
    }

    fn report(&self, endpoint: &Endpoint, flags: &[&str]) -> Value {
        let output = self.evaluate(endpoint, &[flags, &["--json"]].concat());
        assert!(output.status.success(), "{output:?}");
        serde_json::from_slice(&output.stdout).unwrap()
    }

    fn stored_report(&self) -> Output {
        self.scratch.run(&["evaluate", &self.log, "--json"])
    }
}

#[test]
fn only_what_is_borne_out_stays() {
    let list = json!({ "requirements": [
        { "text": "Round the tax.", "quote": "“Round the tax, and”" },
        { "text": "Add a changelog.", "quote": "add a changelog" },
        { "text": "Leave the docs.", "quote": "don’t touch the docs" },
    ] });
    let claim = |text: &str, steps: Value| json!({ "text": text, "steps": steps });
    let verdict = json!({
        "aspects": [
            { "aspect": "Verification", "rating": "GOOD", "claims": [
                claim("The tests\u{1b}[2J\npassed.", json!(["#2", "#99", 2, "#a1.0", "step 1"])),
                claim("Made up.", json!(["#3", "tax.py:1", "prompt 1", -1, { "line": 2 }])),
            ] },
            { "aspect": "scope", "rating": "poor", "claims": [claim("Uncited.", json!([])), "Bare."] },
            { "aspect": "style", "rating": "good", "claims": [claim("Unasked.", json!([0]))] },
        ],
        "requirements": [
            { "number": "2", "status": "met", "claims": [] },
            { "number": 1, "status": "partly", "claims": [claim("One file.", json!("#1"))] },
        ],
    });
    let wrapped = format!(
        "<think>{{\"aspects\": []}}</think>The form is {{…}}:\n```json\n{verdict:#}\n```\nDone."
    );
    let endpoint = Endpoint::new([Reply::says(&list.to_string()), Reply::says(&wrapped)]);
    let case = small();
    let report = case.report(&endpoint, &[]);

    assert_eq!(
        column(&report["aspects"], "aspect"),
        ["exploration", "scope", "wandering", "verification"]
    );
    assert_eq!(column(&report["aspects"], "rating"), ["unknown", "unknown", "unknown", "good"]);
    assert_eq!(
        report["aspects"][3]["claims"],
        json!([{ "text": "The tests [2J passed.", "steps": [{ "seq": 2 }, { "seq": 1 }] }])
    );
    assert_eq!(column(&report["requirements"], "text"), ["Round the tax.", "Leave the docs."]);
    assert_eq!(column(&report["requirements"], "status"), ["partly", "unknown"]);
    assert_eq!(
        [&report["model"], &report["droppedClaims"], &report["remarks"]],
        [&json!("judge"), &json!(3), &json!(["Dropped 1 requirement that quoted no prompt."])]
    );

    let [first, second] = [0, 1].map(|request| endpoint.body(request).to_string());
    assert!(first.contains("touch the docs") && !first.contains("pytest"));
    assert!(second.contains("2. Leave the docs.") && second.contains("pytest"));
    let printed = case.scratch.run(&["evaluate", &case.log]);
    assert!(
        text(&printed.stdout)
            .contains("\nVerification: good\n  - The tests [2J passed. (#2, #1)\n"),
        "{printed:?}"
    );
}

#[test]
fn a_step_counts_only_once_the_model_has_seen_it() {
    let case = Case::of(&[], |repo| {
        let log = Claude::new(repo).user("Round the tax. ".repeat(9_000));
        (0..3_000).fold(log, |log, n| log.read(&format!("{repo}/file{n}.py"))).text()
    });
    let look = Reply::calls("read_step", json!({ "step": "#7" }));
    let endpoint = Endpoint::new([list(), look, Reply::says(&verdict(json!([6, 7, 2_999])))]);
    let report = case.report(&endpoint, &["--budget", "8000"]);
    assert!(!column(&context_of(&endpoint.body(1))["steps"], "step").contains(&"#6"));
    assert_eq!(report["aspects"][0]["claims"][0]["steps"], json!([{ "seq": 7 }, { "seq": 2_999 }]));
    assert!(endpoint.body(0)["messages"][1]["content"].as_str().unwrap().len() < 8_000 * 16 / 5);
    assert!(report["remarks"].to_string().contains("the middle of 1 prompt"), "{report}");
}

#[test]
fn a_subagents_step_is_named_by_its_id() {
    let case = Case::showcase();
    let nothing = Reply::says(r#"{"requirements": []}"#);
    let report =
        case.report(&Endpoint::new([nothing, Reply::says(&verdict(json!(["#a1.1"])))]), &[]);
    let agent = &case.scratch.json(&["trace", &case.log])["agents"][0]["id"];
    assert_eq!(report["aspects"][0]["claims"][0]["steps"], json!([{ "seq": 1, "agent": agent }]));
}

#[test]
fn the_report_is_stored_outlives_failures_and_goes_stale() {
    let case = small();
    assert!(complaint_of(case.stored_report()).contains("no evaluation yet"));
    let prose = || Reply::says("It went well.");
    let endpoint = Endpoint::new([list(), prose(), Reply::says(&verdict(json!([0])))]);
    let report = case.report(&endpoint, &[]);
    assert!(endpoint.body(2).to_string().contains("valid JSON"));
    assert_eq!(report["stale"], false);

    for (script, advice) in [
        (vec![prose(), prose()], "not answer in the form"),
        (vec![list(), Reply::says(&verdict(json!([50])))], "cited no step"),
        (vec![list(), Reply::error(401, "No.")], "API key"),
    ] {
        let failed = case.evaluate(&Endpoint::new(script), &[]);
        assert!(
            failed.status.code() == Some(1) && text(&failed.stderr).contains(advice),
            "{failed:?}"
        );
        assert_eq!(json_of(case.stored_report()), report);
    }
    fs::write(&case.log, session(&case.repo).user("And more.").text()).unwrap();
    assert_eq!(json_of(case.stored_report())["stale"], true);
    assert!(text(&case.scratch.run(&["evaluate", &case.log]).stdout).contains("stale"));
}

#[test]
fn the_first_format_is_read_and_a_newer_one_is_left_alone() {
    let case = small();
    let script = || Endpoint::new([list(), Reply::says(&verdict(json!([0])))]);
    case.report(&script(), &[]);
    let mut files = WalkDir::new(case.scratch.path("home")).into_iter().map(Result::unwrap);
    let file = files.find(|file| file.file_name() == "evaluation.json").unwrap().into_path();
    fs::copy(fixtures().join("stored/evaluation-1.json"), &file).unwrap();
    let old = json_of(case.stored_report());
    assert_eq!(
        [&old["evaluatedAt"], &old["requirements"][0]["status"], &old["stale"]],
        [&json!("2026-01-01T00:00:00Z"), &json!("met"), &json!(false)]
    );

    fs::write(&file, r#"{"version": 2}"#).unwrap();
    let output = case.evaluate(&script(), &[]);
    assert!(
        text(&output.stdout).contains("It read first.") && text(&output.stderr).contains("newer")
    );
    assert_eq!(fs::read_to_string(&file).unwrap(), r#"{"version": 2}"#);
}

#[test]
fn the_page_previews_follows_and_stops_it() {
    let start = Reply::stream().delta(json!({ "content": "{\"asp" })).held();
    let (case, endpoint) = (small(), Endpoint::new([list(), start]));
    let mut page = case.page(&endpoint);
    let preview = page.call("previewEvaluation", json!({})).unwrap();
    assert!(endpoint.heard().is_empty());
    page.start("evaluate", json!({}));
    let progress = page.wait_for(|message| {
        message["params"]["stage"] == "Judging the work" && message["params"]["written"] == 5
    });
    assert_eq!(progress["method"], "nightwalk/ui/evaluating");
    let bodies: Value = serde_json::from_str(preview["body"].as_str().unwrap()).unwrap();
    assert_eq!(
        (&bodies[0], context_of(&bodies[1])),
        (&endpoint.body(0), context_of(&endpoint.body(1)))
    );

    page.start("stopEvaluation", json!({}));
    let ended = page.wait_for(|message| message["id"] == "evaluate")["result"].take();
    assert!(ended["ending"]["kind"] == "stopped" && ended["evaluation"].is_null(), "{ended}");
    eventually(|| endpoint.heard()[1].closed.then_some(()));
}

#[test]
fn a_model_of_the_editor_evaluates_too() {
    let case = small();
    let mut page = case.page_with(json!({ "kind": "editor", "name": "Theirs", "budget": 4_000 }));
    page.start("evaluate", json!({}));
    for text in [r#"{"requirements": []}"#.to_owned(), verdict(json!(["#0"]))] {
        let asked = page.wait_for(|message| message["method"] == "nightwalk/ui/editorChat");
        for event in [json!({ "kind": "text", "text": text }), json!({ "kind": "end" })] {
            let is_text = event["kind"] == "text";
            page.start("editorSaid", json!({ "chat": asked["params"]["chat"], "event": event }));
            if is_text {
                page.wait_for(|message| message["params"]["written"] == text.len());
            }
        }
    }
    let ended = page.wait_for(|message| message["id"] == "evaluate")["result"].take();
    assert_eq!(ended["evaluation"]["model"], "Theirs");

    let mut later = case.page_with(Value::Null);
    let state = later.call("evaluation", json!({})).unwrap();
    assert_eq!(state["evaluation"], ended["evaluation"]);
    assert_eq!(
        items(&state["evaluation"]["aspects"][0]["claims"][0]["steps"]),
        [json!({ "agent": 0, "seq": 0 })]
    );
    assert!(
        later
            .editor
            .ui("evaluate", json!({ "replay": later.replay }))
            .unwrap_err()
            .contains("needs a model")
    );
}
