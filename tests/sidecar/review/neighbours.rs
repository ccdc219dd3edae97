use serde_json::json;

use super::{NOTHING, Session, of_kind, texts};

const KIND: &str = "missed-neighbour";
const OLD: &str = "def total(items):\n";
const NEW: &str = "def total(items, tax):\n";

fn shop() -> Session {
    Session::on(&[
        ("shop/__init__.py", ""),
        ("shop/price.py", "def total(items):\n    return 0\n"),
        ("shop/cart.py", "import os\nfrom shop.price import total\n"),
        ("shop/notes.py", "# from shop.price import total\nprice = 1\n"),
        ("tests/test_price.py", "from shop.price import total\n"),
    ])
    .read("shop/price.py")
}

#[test]
fn importers_and_tests_that_nobody_opened_are_named() {
    let session = shop().replace("shop/price.py", OLD, NEW);
    assert_eq!(session.named(KIND), ["tests/test_price.py", "shop/cart.py"]);
    let report = session.report(&[]);
    let importers = of_kind(&report, KIND)[1];
    assert_eq!(
        json!([importers["severity"], importers["evidence"][0]["lines"]]),
        json!(["medium", [2, 2]])
    );
}

#[test]
fn a_read_by_any_agent_at_any_time_opens_a_file() {
    let session = shop().delegate(|helper| helper.read("shop/cart.py"));
    let session = session.replace("shop/price.py", OLD, NEW).read("tests/test_price.py");
    assert_eq!(session.said(KIND), NOTHING);
    assert_eq!(shop().said(KIND), NOTHING);
}

#[test]
fn a_search_opens_only_a_file_that_it_was_aimed_at() {
    let session = shop().run("grep -n total shop/cart.py", "2:from shop.price import total");
    let session =
        session.run("grep -rn total tests", "tests/test_price.py:1:from shop.price import total");
    assert_eq!(session.replace("shop/price.py", OLD, NEW).named(KIND), ["tests/test_price.py"]);
}

#[test]
fn an_old_habit_and_the_companions_of_prose_are_not_named() {
    let together = |paths: [&str; 2], times| {
        (0..times).fold(Session::among(&paths), |session, _| session.commit(&paths))
    };
    assert_eq!(
        together(["CHANGELOG.md", "package.json"], 4).mend("CHANGELOG.md").said(KIND),
        NOTHING
    );
    let lapsed =
        (0..15).fold(together(["a.py", "b.sql"], 30), |session, _| session.commit(&["a.py"]));
    assert_eq!(lapsed.mend("a.py").said(KIND), NOTHING);
}

#[test]
fn a_file_that_usually_changes_with_it_is_named() {
    let history = |together, alone| {
        let session = Session::among(&["api.py", "schema.sql", "rare.txt", "uv.lock"]);
        let both = ["api.py", "schema.sql", "uv.lock"];
        let session = (0..together).fold(session, |session, _| session.commit(&both));
        let session = (0..alone).fold(session, |session, _| session.commit(&["api.py"]));
        session.commit(&["api.py", "rare.txt"]).mend("api.py")
    };
    let report = history(4, 0).report(&[]);
    let finding = of_kind(&report, KIND)[0];
    assert_eq!(texts(&finding["paths"]), ["schema.sql"]);
    assert_eq!(
        finding["evidence"][0]["note"],
        "It changed in 4 of the last 5 commits that changed `api.py`."
    );
    assert_eq!(history(2, 0).said(KIND), NOTHING);
    assert_eq!(history(4, 4).said(KIND), NOTHING);
}

#[test]
fn nothing_is_said_when_a_subagents_steps_are_missing() {
    let task = json!({ "description": "Survey", "prompt": "Look." });
    let session = shop().logged(|log| log.call("Task", task).result("Done.", false));
    let report = session.replace("shop/price.py", OLD, NEW).report(&[]);
    assert!(of_kind(&report, KIND).is_empty());
    assert!(texts(&report["limits"])[0].contains("1 subagent"));
}

#[test]
fn a_repository_that_only_the_log_names_is_not_opened() {
    let session = shop().replace("shop/price.py", OLD, NEW);
    let review = ["review", &session.log(), "--json"];
    let report = session.scratch.json(&review);
    assert!(of_kind(&report, KIND).is_empty());
    assert!(texts(&report["limits"]).concat().contains("`--repo`"));
    let inside = session.scratch.command(&review).current_dir(&session.root).output().unwrap();
    assert_eq!(of_kind(&crate::support::json_of(inside), KIND).len(), 2);
}
