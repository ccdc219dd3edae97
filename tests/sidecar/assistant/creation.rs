use std::collections::BTreeMap;
use std::fs;

use serde_json::{Value, json};
use walkdir::WalkDir;

use super::{Case, Endpoint, Page, Reply};
use crate::support::{Client, column, items};
use crate::trace::logs::Claude;

fn tree(case: &Case) -> BTreeMap<String, Option<String>> {
    let entries = WalkDir::new(&case.repo).min_depth(1).into_iter().map(Result::unwrap);
    let name = |path: &std::path::Path| {
        path.strip_prefix(&case.repo).unwrap().to_str().unwrap().replace('\\', "/")
    };
    entries.map(|entry| (name(entry.path()), fs::read_to_string(entry.path()).ok())).collect()
}

pub fn answered(files: &[(&str, &str)], reply: &str) -> (Case, Page) {
    let case = Case::of(files, |repo| Claude::new(repo).user("Go.").text());
    let mut page = case.page(&Endpoint::new([Reply::says(reply)]));
    page.ask(json!({}));
    (case, page)
}

pub fn wanted(paths: &[&str]) -> Value {
    json!({ "exchange": 0, "files": paths.iter().map(|path| json!({ "path": path })).collect::<Value>() })
}

/// Creates `paths`, finds exactly the `changed` texts, and undoes it all. Gives the plan.
#[track_caller]
fn check(files: &[(&str, &str)], reply: &str, paths: &[&str], changed: &[(&str, &str)]) -> Value {
    let (case, mut page) = answered(files, reply);
    let before = tree(&case);
    let plan = page.call("planCreation", wanted(paths)).unwrap();
    assert_eq!(tree(&case), before);
    let creation = page.call("create", wanted(paths)).unwrap();
    let after = tree(&case);
    let differs = after.iter().filter(|(path, text)| before.get(*path) != Some(text));
    let differs: BTreeMap<_, _> =
        differs.filter_map(|(path, text)| Some((&**path, text.as_deref()?))).collect();
    assert_eq!(differs, changed.iter().copied().collect());
    // An editor gets the same texts from the plan.
    for edit in items(&plan["edits"]) {
        let mut lines: Vec<_> =
            edit["before"].as_str().unwrap_or_default().split_inclusive('\n').collect();
        for change in items(&edit["changes"]).iter().rev() {
            let [start, end] = ["start", "end"].map(|name| change[name].as_u64().unwrap() as usize);
            lines.splice(start..end, [change["text"].as_str().unwrap()]);
        }
        assert_eq!(
            lines.concat(),
            differs[edit["path"].as_str().unwrap()].trim_start_matches('\u{feff}')
        );
    }
    page.call("undoCreation", creation).unwrap();
    assert_eq!(tree(&case), before);
    plan
}

#[test]
fn python_gets_its_export_and_its_import_in_one_chain() {
    let init = "\u{feff}\"\"\"Shop.\"\"\"\r\nfrom .cart import Cart\r\n\r\n__all__ = ['Cart']";
    let reply = "Add [tests/test_tax.py](create) from a template, and\n\n[shop/tax.py](create):\n\n\
        ```python\ndef vat(): ...\ndef _own(): ...\n```\n\nThen:\n\n```sh\npytest\n```\n";
    let files =
        [("shop/__init__.py", init), ("shop/cart.py", ""), ("pyproject.toml", "[tool.pytest]")];
    let plan = check(
        &files,
        reply,
        &["tests/test_tax.py", "shop/tax.py"],
        &[
            (
                "shop/__init__.py",
                "\u{feff}\"\"\"Shop.\"\"\"\r\nfrom .cart import Cart\r\nfrom .tax import vat\r\n\r\n__all__ = ['Cart', 'vat']",
            ),
            ("shop/tax.py", "def vat(): ...\ndef _own(): ...\n"),
            (
                "tests/test_tax.py",
                "import pytest\n\nfrom shop import tax\n\n\ndef test_tax():\n    pytest.skip(\"not written yet\")\n",
            ),
        ],
    );
    assert_eq!(
        (&plan["files"][0]["related"], &plan["files"][1]["related"]),
        (&json!(["shop/tax.py"]), &json!(["shop/__init__.py"]))
    );
    check(
        &[("shop/__init__.py", "VERSION = 1")],
        "So.",
        &["shop/pay/card.py"],
        &[
            ("shop/__init__.py", "VERSION = 1\n\nfrom . import pay\n"),
            ("shop/pay/__init__.py", "from . import card\n"),
            ("shop/pay/card.py", "\"\"\"Card.\"\"\"\n"),
        ],
    );
}

#[test]
fn rust_gets_its_mod_in_order_and_its_missing_parents() {
    let files = [
        ("Cargo.toml", "[package]\nname = \"my-shop\"\n"),
        ("src/lib.rs", "//! Shop.\n\n/// Carts.\n#[allow(unused)]\npub mod cart;\n\nfn f() {}\n"),
        ("src/cart.rs", "//! Carts.\nuse std::io;\n"),
    ];
    let test = |name| format!("#[test]\n#[ignore = \"not written yet\"]\nfn {name}_works() {{}}\n");
    check(
        &files,
        "So.",
        &["src/bag.rs", "src/pay/type.rs", "src/cart/tests.rs", "tests/bag.rs", "src/bin/tool.rs"],
        &[
            (
                "src/lib.rs",
                "//! Shop.\n\npub mod bag;\n/// Carts.\n#[allow(unused)]\npub mod cart;\npub mod pay;\n\nfn f() {}\n",
            ),
            ("src/bag.rs", "//! Bag.\n"),
            ("src/pay/mod.rs", "pub mod r#type;\n"),
            ("src/pay/type.rs", "//! Type.\n"),
            ("src/cart.rs", "//! Carts.\n\n#[cfg(test)]\nmod tests;\n\nuse std::io;\n"),
            ("src/cart/tests.rs", &format!("use super::*;\n\n{}", test("cart"))),
            ("tests/bag.rs", &format!("use my_shop::bag::*;\n\n{}", test("bag"))),
            ("src/bin/tool.rs", "//! Tool.\n\nfn main() {}\n"),
        ],
    );
}

#[test]
fn scripts_follow_the_style_of_their_project_and_go_joins_its_package() {
    let files = [
        ("src/index.ts", "export * from \"./cart.js\"\n\nexport const a = 1\n"),
        ("src/cart.ts", ""),
        ("package.json", "{\"devDependencies\": {\"vitest\": \"1\"}}"),
        ("store/cart.go", "package shop\n"),
    ];
    let reply = "[src/tax.ts](create) and [src/price-tag.tsx](create):\n\n```ts\nexport const vat = 1\n```\n\n```tsx\nexport default 2\n```\n";
    let plan = check(
        &files,
        reply,
        &["src/tax.ts", "src/price-tag.tsx", "test/cart.test.ts", "store/cart_test.go"],
        &[
            (
                "src/index.ts",
                "export * from \"./cart.js\"\nexport * from \"./tax.js\"\nexport { default as priceTag } from \"./price-tag.js\"\n\nexport const a = 1\n",
            ),
            ("src/tax.ts", "export const vat = 1\n"),
            ("src/price-tag.tsx", "export default 2\n"),
            (
                "test/cart.test.ts",
                "import { test } from 'vitest';\nimport * as cart from \"../src/cart.js\"\n\ntest.todo('cart');\n",
            ),
            (
                "store/cart_test.go",
                "package shop\n\nimport \"testing\"\n\nfunc TestCart(t *testing.T) {\n\tt.Skip(\"not written yet\")\n}\n",
            ),
        ],
    );
    assert_eq!(plan["files"][3]["related"], json!(["store/cart.go"]));
}

#[test]
fn a_workspace_adds_templates_and_the_user_may_choose() {
    let files = [(".nightwalk/templates/decision.md", "# {{title}} ({{path}}) {{other}}\n")];
    let plan = check(
        &files,
        "So.",
        &["docs/use-cents.md"],
        &[("docs/use-cents.md", "# Use cents (docs/use-cents.md) {{other}}\n")],
    );
    assert_eq!(
        column(&plan["files"][0]["sources"], "id"),
        ["workspace/decision.md", "document", "empty file"]
    );
    let (_case, mut page) = answered(&files, "So.");
    let plan = page.call(
        "planCreation",
        json!({ "exchange": 0, "files": [{ "path": "a.md", "source": "document" }] }),
    );
    assert_eq!(plan.unwrap()["edits"][0]["hunks"], "@@ -0,0 +1 @@\n+# A\n");
    assert!(
        page.call("previewQuestion", json!({})).unwrap()["body"]
            .as_str()
            .unwrap()
            .contains("decision.md")
    );
}

#[test]
fn a_template_is_read_as_it_was_saved_or_refused_with_the_cause() {
    let (case, mut page) = answered(&[(".nightwalk/templates/._note.md", "\0")], "So.");
    let utf16 = "\u{feff}# {{title}} é\n".encode_utf16().flat_map(u16::to_le_bytes).collect();
    for (bytes, wanted_text) in [
        ("# {{title}}\r".into(), Ok("# A\n")),
        (utf16, Ok("# A é\n")),
        ("\u{feff}# {{title}}\r\n".into(), Ok("# A\r\n")),
        (
            b"# \xe9\n".to_vec(),
            Err("The template .nightwalk/templates/note.MD is not in UTF-8. Save it so."),
        ),
    ] {
        case.scratch.write("repo/.nightwalk/templates/note.MD", bytes);
        let plan = page.call("planCreation", wanted(&["a.md"]));
        let text =
            plan.as_ref().map(|plan| plan["edits"][0]["changes"][0]["text"].as_str().unwrap());
        assert_eq!(text.map_err(String::as_str), wanted_text);
    }
}

#[test]
fn nothing_is_overwritten_and_an_undo_loses_no_later_work() {
    let (case, mut page) = answered(&[("p/__init__.py", ""), ("p/a.py", "a")], "[p/b.py](create)");
    let before = tree(&case);
    for (path, cause) in
        [("p/a.py", "exists already"), ("../b.py", "outside"), (".git/config", "no name")]
    {
        assert!(page.call("create", wanted(&["p/c.py", path])).unwrap_err().contains(cause));
    }
    assert_eq!(tree(&case), before);

    let header = json!({ "replay": page.replay, "dirCount": 2, "lotCount": 2 });
    let map = page.editor.map(&header);
    let creation = page.call("create", wanted(&["p/b.py"])).unwrap();
    let mut placed = page.call("placeFiles", json!({ "paths": ["p/b.py"] })).unwrap();
    placed["replay"] = page.replay.clone();
    let grown = page.editor.map(&placed);
    assert_eq!((&items(&grown)[..2], &grown[2]["path"]), (items(&map), &json!("p/b.py")));
    assert!(
        page.call("conversation", json!({})).unwrap().to_string().contains("\"kind\":\"jump\"")
    );

    case.scratch.write("repo/p/b.py", "mine");
    assert!(page.call("undoCreation", creation).unwrap_err().contains("p/b.py has changed"));
    assert_eq!(tree(&case)["p/__init__.py"].as_deref(), Some("from . import b\n"));
}
