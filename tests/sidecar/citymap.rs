use serde_json::{Value, json};

use crate::support::{Scratch, column, fixtures, items};

fn fields(list: &Value, names: &[&str]) -> Value {
    let row = |item: &Value| names.iter().map(|name| item[name].clone()).collect::<Value>();
    items(list).iter().map(row).collect()
}

#[test]
fn the_map_holds_what_git_would_not_ignore() {
    let scratch = Scratch::new();
    let kept = [".github/ci.yml", ".gitignore", ".ignore", "docs/品种/a b.md", "src/main.rs"];
    let ignored = ["target/out", "src/debug.log", "local.txt", ".DS_Store"];
    let repo = scratch.repository("repo", &[&kept[..], &ignored].concat());
    scratch.write("repo/.gitignore", "\u{feff}target/\r\n*.log\r\n");
    scratch.write("repo/.ignore", "docs\n");
    scratch.write("repo/.git/info/exclude", "local.txt\n");
    scratch.write("home/.config/git/ignore", ".DS_Store\n");
    scratch.write(".gitignore", "*\n");
    assert_eq!(column(&scratch.json(&["build", &repo])["files"], "path"), kept);
    assert_eq!(column(&scratch.json(&["build", "repo/src"])["files"], "path"), ["main.rs"]);
}

#[test]
fn a_tree_without_git_keeps_its_own_ignore_rules_only() {
    let scratch = Scratch::new();
    scratch.write(".gitignore", "*\n");
    scratch.write("tree/.gitignore", "*.log\n");
    scratch.write("tree/a.log", "");
    let map = scratch.json(&["build", "tree"]);
    assert_eq!(column(&map["files"], "path"), [".gitignore"]);
    assert_eq!(map["repo"], json!({ "root": scratch.path("tree") }));
}

#[test]
fn files_and_folders_are_measured() {
    let scratch = Scratch::new();
    scratch.write("repo/a/b/crlf.py", "1\r\n2\r\n");
    scratch.write("repo/a/b/long.RS", "x\n".repeat(100_000));
    scratch.write("repo/a/open.md", "1\n2\n3");
    scratch.write("repo/binary", "\n\0\n");
    scratch.write("repo/empty", "");
    scratch.write("repo/utf16.ps1", b"\xff\xfea\0\r\0\n\0b\0\r\0\n\0");
    let map = scratch.json(&["build", "repo"]);
    assert_eq!(
        fields(&map["files"], &["id", "path", "dir", "lines", "bytes", "lang"]),
        json!([
            [0, "a/b/crlf.py", "a/b", 2, 6, "python"],
            [1, "a/b/long.RS", "a/b", 100_000, 200_000, "rust"],
            [2, "a/open.md", "a", 3, 5, "markdown"],
            [3, "binary", "", 0, 3, null],
            [4, "empty", "", 0, 0, null],
            [5, "utf16.ps1", "", 2, 14, "powershell"],
        ])
    );
    assert_eq!(
        fields(&map["dirs"], &["path", "depth", "fileCount", "lines"]),
        json!([["", 0, 6, 100_007], ["a", 1, 3, 100_005], ["a/b", 2, 2, 100_002]])
    );
}

#[test]
fn the_commit_is_heads_also_in_a_worktree() {
    let scratch = Scratch::new();
    let commit = |folder| scratch.json(&["build", folder])["repo"]["commit"].clone();
    let repo = scratch.repository("repo", &[]);
    assert_eq!(commit("repo"), Value::Null);
    let (main, fix) = ("a".repeat(40), "b".repeat(40));
    scratch.write("repo/.git/packed-refs", format!("{main} refs/heads/main\n"));
    assert_eq!(commit("repo"), main);

    let link = scratch.write("fix/.git", format!("gitdir: {repo}/.git/worktrees/fix\n"));
    for (name, line) in [("HEAD", &*fix), ("commondir", "../.."), ("gitdir", &link)] {
        scratch.write(&format!("repo/.git/worktrees/fix/{name}"), format!("{line}\n"));
    }
    assert_eq!(commit("fix"), fix);
    assert_eq!(scratch.json(&["build", "fix"])["files"], json!([]));
}

#[test]
fn the_same_tree_gives_the_same_bytes_and_an_edit_moves_nothing() {
    let scratch = Scratch::new();
    let repo = scratch.copy(&fixtures().join("orchard"), "orchard");
    assert_eq!(scratch.run(&["build", &repo]), scratch.run(&["build", "orchard/."]));
    let lots = || fields(&scratch.json(&["build", &repo])["files"], &["path", "rect"]);
    let before = lots();
    scratch.write("orchard/README.md", "more\n".repeat(5000));
    assert_eq!(lots(), before);
}

#[test]
fn an_added_file_moves_the_others_by_a_fraction_of_a_lot() {
    let scratch = Scratch::new();
    let repo = scratch.copy(&fixtures().join("recorded"), "tree");
    let before = scratch.json(&["build", &repo]);
    let mut moves = vec![];
    for file in items(&before["files"]).iter().step_by(10) {
        let path = format!("tree/{}/new.py", file["dir"].as_str().unwrap());
        let added = scratch.write(&path, "");
        let after = scratch.json(&["build", &repo]);
        let old = items(&after["files"]).iter().filter(|file| file["lang"] != "python");
        moves.extend(old.zip(items(&before["files"])).map(|(now, then)| {
            let shift =
                |axis| now["rect"][axis].as_f64().unwrap() - then["rect"][axis].as_f64().unwrap();
            shift("x").hypot(shift("z"))
        }));
        std::fs::remove_file(added).unwrap();
    }
    let mean = moves.iter().sum::<f64>() / moves.len() as f64;
    assert!(mean < 0.2, "{mean}");
}
