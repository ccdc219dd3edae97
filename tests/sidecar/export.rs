//! `nightwalk export` and its methods. A browser opens the file in `tests/browser/share.spec.ts`.

use std::fs;
use std::process::{Command, Output};

use serde_json::{Value, json};

use crate::support::{Client, Editor, Scratch, column, complaint_of, items, text};
use crate::trace::logs::Claude;

const ALL: [&str; 3] = ["--prompts", "--diffs", "--outputs"];
/// In two parts, so that no scanner takes this file for a leak.
const TOKEN: [&str; 2] = ["ghp_", "a1B2c3D4e5F6g7H8i9J0k1L2"];

struct Case {
    scratch: Scratch,
    log: String,
    repo: String,
}

impl Case {
    /// With a bundle of its own, which a debug build reads.
    fn of(cwd: &str, files: &[&str], log: impl FnOnce(Claude) -> Claude) -> Self {
        let scratch = Scratch::new();
        for name in ["app.js", "app.css", "licences.md", "icon.svg"] {
            scratch.write(&format!("dist/{name}"), "");
        }
        let repo = scratch.repository("shop", files);
        let log = scratch.write("s.jsonl", log(Claude::new(cwd)).text());
        Self { scratch, log, repo }
    }

    fn command(&self, arguments: &[&str]) -> Command {
        let mut command = self.scratch.command(arguments);
        command.env("NIGHTWALK_WEB_DIR", self.scratch.path("dist"));
        command
    }

    fn run(&self, flags: &[&str]) -> Output {
        let export = ["export", &self.log, "--repo", &self.repo];
        Scratch::finish(&mut self.command(&[&export, flags].concat()))
    }

    fn html(&self, flags: &[&str]) -> String {
        let output = self.run(&[&["-o", "out.html"], flags].concat());
        assert!(output.status.success() && output.stdout.is_empty(), "{output:?}");
        fs::read_to_string(self.scratch.path("out.html")).unwrap()
    }
}

fn data_of(html: &str) -> Value {
    let (_, rest) = html.split_once(r#"id="exported-replay">"#).unwrap();
    serde_json::from_str(rest.split_once('<').unwrap().0).unwrap()
}

fn said(log: Claude, words: &str) -> Claude {
    let message = json!({ "role": "assistant", "content": [{ "type": "text", "text": words }] });
    log.record(json!({ "type": "assistant", "message": message }))
}

fn written(log: Claude, path: &str, content: &str) -> Claude {
    log.call("Write", json!({ "file_path": path, "content": content }))
        .result(&format!("File created, with {content}"), false)
        .having(json!({ "toolUseResult": { "type": "create", "content": content } }))
}

#[test]
fn each_kind_of_text_goes_in_only_with_its_own_flag() {
    let case = Case::of("/shop", &["src/unopened.py"], |log| {
        let log = said(log.user("PROMPTED"), "SPOKEN");
        let log = written(log, "/shop/a.py", "WRITTEN\n");
        let failed = json!({ "file_path": "/shop/a.py", "old_string": "x", "new_string": "TRIED" });
        let log = log.call("Edit", failed).result("Not found.", true);
        let log = log.bash("cat > b.py <<'EOF'\nPOURED\nEOF", "", 0);
        log.bash("sed -i s/W/Q/ a.py", "", 0).bash("pytest -q", "PRINTED\n1 failed", 1)
    });
    let marks = ["PROMPTED", "SPOKEN", "WRITTEN", "QRITTEN", "POURED", "TRIED", "PRINTED"];
    for (flags, wanted) in [
        (&[][..], &[][..]),
        (&["--prompts"], &["PROMPTED", "SPOKEN"]),
        (&["--diffs"], &["WRITTEN", "QRITTEN", "POURED", "TRIED"]),
        (&["--outputs"], &["PRINTED"]),
        (&ALL, &marks),
    ] {
        let html = case.html(flags);
        let found: Vec<_> = marks.into_iter().filter(|mark| html.contains(mark)).collect();
        assert_eq!(found, wanted, "{flags:?}");
    }
    let data = data_of(&case.html(&[]));
    assert!(items(&data["lots"][0]["name"]).contains(&json!("unopened.py")));
    assert_eq!(data["steps"][0]["steps"][4]["summary"], "pytest -q");
    assert!(column(&data["review"]["findings"], "kind").contains(&"failing-check"));
    assert_eq!(data["outlines"][0]["diff"]["hunks"], "@@ -1 +1 @@\n-\n+\n");
}

#[test]
fn no_secret_and_no_home_folders_name_is_anywhere_in_it() {
    let token = TOKEN.concat();
    let telling = format!("{token} of Quillon in /Users/quillon/x and /home/marsk");
    let case = Case::of("/Users/quillon/shop", &["docs/quillon.md"], |log| {
        let log = log.user(telling.clone()).having(json!({ "gitBranch": "quillon/fix" }));
        let log = written(said(log, &telling), "/Users/quillon/shop/a.py", &telling);
        let log = written(log, "/Users/quillon/shop/.env", "SHAPELESS\n");
        let log = written(log, "/Users/quillon/notes.txt", "by thessaly");
        let log = log.bash("echo SHAPELESS >> .env", "", 0).bash("cat .env", "SHAPELESS", 0);
        let log = log.call("Task", json!({ "description": telling })).result(&telling, false);
        log.bash(&format!("pytest --key {token} /Users/quillon/t.py"), &telling, 1)
    });
    for flags in [&[][..], &ALL] {
        let export = ["export", &case.log, "--repo", &case.repo, "-o", "out.html"];
        let mut command = case.command(&[&export, flags].concat());
        let home = case.scratch.path("thessaly");
        let output = Scratch::finish(command.env("HOME", &home).env("USERPROFILE", &home));
        assert!(output.status.success(), "{output:?}");
        let html = fs::read_to_string(case.scratch.path("out.html")).unwrap();
        let own_folder = case.scratch.path("");
        for leak in [TOKEN[1], "SHAPELESS", "quillon", "marsk", "thessaly", &own_folder] {
            assert!(!html.to_lowercase().contains(&leak.to_lowercase()), "{leak} in {html}");
        }
        assert!(html.contains("[secret] of [user] in /Users/[user]/x and /home/[user]"), "{html}");
    }
}

#[test]
fn a_user_named_like_one_of_our_words_breaks_no_field() {
    let case = Case::of("/home/read/shop", &["a.py"], |log| log.read("/home/read/shop/a.py"));
    let step = &data_of(&case.html(&[]))["steps"][0]["steps"][0];
    assert_eq!([&step["action"], &step["targets"][0]["touch"]], ["read", "read"]);
}

#[test]
fn the_listing_comes_first_and_a_dry_run_writes_nothing() {
    let case = Case::of("/shop", &["a.py"], |log| log.user("Go\u{1b}[2J").read("/shop/a.py"));
    let dry = case.run(&["--dry-run", "--prompts", "-o", "out.html"]);
    let listing = text(&dry.stdout);
    for line in ["  1 path, of every file on the map\n    | a.py\n", "    | Go\\u{1b}[2J\n"] {
        assert!(listing.contains(line), "{dry:?}");
    }
    assert!(!fs::exists(case.scratch.path("out.html")).unwrap());
    let told = case.run(&["-o", "out.html"]);
    assert!(text(&told.stderr).contains("unless you ask: --prompts, --diffs, --outputs."));

    assert_eq!(case.run(&[]).status.code(), Some(2));
    assert!(complaint_of(case.run(&["-o", &case.log])).contains("overwrite the log"));
    let nowhere = case.run(&["-o", "no/out.html"]);
    assert!(nowhere.status.code() == Some(1) && text(&nowhere.stderr).contains("does not exist"));
}

#[test]
fn a_page_saves_what_it_was_shown_in_parts() {
    let case = Case::of("/shop", &[], |log| {
        (0..40).fold(log, |log, _| log.bash("make", &"é€".repeat(9_000), 0))
    });
    let mut editor = Editor::running(case.command(&["lsp"]));
    editor.initialize(&[]);
    let source = json!({ "kind": "log", "path": case.log, "repo": case.repo });
    let replay = editor.ui("open", source).unwrap()["replay"].take();
    let extras = json!({ "prompts": false, "diffs": false, "outputs": true });
    let params = json!({ "replay": replay, "extras": extras });
    let [earlier, latest] = [0, 1].map(|_| editor.ui("prepareExport", params.clone()).unwrap());
    let mut read = |prepared: &Value, offset: Value| {
        let params = json!({ "replay": replay, "export": prepared["export"], "offset": offset });
        editor.ui("exportText", params)
    };
    assert!(read(&earlier, json!(0)).unwrap_err().contains("expired"));
    let (mut parts, mut offset) = (vec![], json!(0));
    while !offset.is_null() {
        let mut page = read(&latest, offset).unwrap();
        parts.push(page["text"].as_str().unwrap().to_owned());
        offset = page["next"].take();
    }
    assert!(parts.len() > 1 && parts.concat() == case.html(&["--outputs"]));
    let manifest = &latest["manifest"];
    assert_eq!(manifest["bytes"], parts.concat().len());
    assert_eq!(manifest["name"], "nightwalk-shop.html");
    assert_eq!(
        column(&manifest["portions"], "kind"),
        ["paths", "summaries", "findings", "outputs"]
    );
}

#[test]
fn no_summary_label_or_finding_carries_a_prompt_or_a_files_text() {
    let case = Case::of("/shop", &[], |log| {
        let long = "HANDED on,\n\"word\" for word. ".repeat(9_000);
        let mut log =
            log.user("Go.").call("Task", json!({ "prompt": long })).result("Done.", false);
        log = log
            .call("Task", json!({ "description": "Named", "prompt": "HANDED" }))
            .result("Done.", false);
        log = log.user("BRIEFED").having(json!({ "isSidechain": true, "parentUuid": null }));
        for _ in 0..3 {
            log = log.bash("python3 - <<'EOF'\nPOURED\nEOF", "No.", 1);
            log = log.call("Task", json!({ "prompt": "REFUSED" })).result("No.", true);
        }
        let openings = ["cat > a <<'1'", "cat > b <<END-X", "cat <<'EOF'>c"];
        openings.iter().fold(log, |log, opening| log.bash(&format!("{opening}\nPOURED\n"), "", 0))
    });
    let marks = ["Named", "HANDED", "BRIEFED", "REFUSED", "POURED"];
    for (flags, wanted) in [
        (&[][..], &["Named"][..]),
        (&["--prompts"], &["Named", "HANDED", "BRIEFED", "REFUSED"]),
        (&["--diffs"], &["Named", "POURED"]),
    ] {
        let html = case.html(flags);
        assert!(column(&data_of(&html)["review"]["findings"], "kind").contains(&"loop"));
        let found: Vec<_> = marks.into_iter().filter(|mark| html.contains(mark)).collect();
        assert_eq!(found, wanted, "{flags:?}");
    }
}

#[test]
fn a_secret_is_masked_in_a_summary_that_cut_it_short_or_joined_its_lines() {
    let case = Case::of("/shop", &[], |log| {
        let log = log.bash(&format!("psql postgres://app:{}@db/shop", "HUSHED".repeat(60)), "", 0);
        log.bash("cat > Dockerfile <<EOF\nFROM node\nENV NPM_TOKEN HUSHED\nEOF", "", 0)
    });
    let html = case.html(&ALL);
    assert!(html.contains("psql postgres://app:[secret]…") && !html.contains("HUSHED"), "{html}");
}

#[test]
fn past_128_mb_it_is_refused_and_nothing_is_written() {
    let case = Case::of("/shop", &[], |log| log.user("Go.").read("/shop/a.py"));
    // The quickest way there is a bundle that leaves no room.
    let licences = fs::File::options().write(true).open(case.scratch.path("dist/licences.md"));
    licences.unwrap().set_len(128_000_000).unwrap();
    assert!(complaint_of(case.run(&["-o", "out.html"])).contains("larger than 128 MB"));
    assert!(!fs::exists(case.scratch.path("out.html")).unwrap());
}

#[test]
#[cfg(target_os = "linux")]
fn too_many_words_are_refused_before_they_fill_the_memory() {
    let case = Case::of("/shop", &[], |log| log.user("Go."));
    let words = "a".repeat(250_000);
    let turn = |log, _| said(log, "WORDS").bash("ls", "", 0);
    let log = (0..520).fold(Claude::new("/shop").user("Go."), turn);
    fs::write(&case.log, log.text().replace("WORDS", &words)).unwrap();
    let mut capped = case.scratch.command_of("/bin/sh");
    let export =
        "ulimit -c 0; ulimit -d 450000; exec \"$0\" export \"$1\" --prompts --dry-run --repo shop";
    capped.args(["-c", export, crate::support::BINARY, &case.log]);
    capped.envs([("NIGHTWALK_WEB_DIR", "dist"), ("RAYON_NUM_THREADS", "2")]);
    assert!(complaint_of(Scratch::finish(&mut capped)).contains("larger than 128 MB"));
}
