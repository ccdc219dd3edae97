//! Created files, put before the compilers and interpreters themselves.

use std::process::Command;

use super::Case;
use super::creation::{answered, wanted};
use crate::support::Scratch;

fn created(files: &[(&str, &str)], reply: &str, paths: &[&str]) -> Case {
    let (case, mut page) = answered(files, reply);
    page.call("create", wanted(paths)).unwrap();
    case
}

/// With this user's toolchains, which is why it keeps the environment.
#[track_caller]
fn passes(case: &Case, command: &[&str]) {
    let mut program = Command::new(command[0]);
    program
        .args(&command[1..])
        .current_dir(&case.repo)
        .env("CARGO_TARGET_DIR", case.scratch.path("target"));
    let output = Scratch::finish(&mut program);
    assert!(output.status.success(), "{output:?}");
}

#[test]
fn rust_builds() {
    let files = [
        ("Cargo.toml", "[package]\nname = \"my-shop\"\nedition = \"2021\"\n"),
        ("src/lib.rs", "#![allow(unused)]\nmod cart;\npub mod pay;\n"),
        ("src/cart.rs", ""),
        ("src/pay.rs", "mod card;\n"),
        ("src/pay/card.rs", ""),
    ];
    let paths = [
        "tests/cart.rs",
        "tests/card.rs",
        "tests/bag.rs",
        "src/bag.rs",
        "src/card_test.rs",
        "src/a/b/type.rs",
        "src/true.rs",
        "src/super.rs",
        "src/cart/tests.rs",
        "tests/2fa.rs",
        "src/bin/tool.rs",
        "examples/tour.rs",
        "src/main.rs",
    ];
    passes(
        &created(&files, "So.", &paths),
        &[env!("CARGO"), "check", "--offline", "--all-targets"],
    );
}

#[test]
fn python_imports() {
    let files = [
        ("shop/__init__.py", "from .cart import Cart\n\nRATE = 2\n"),
        ("shop/cart.py", "class Cart: ...\n"),
        ("tests/__init__.py", ""),
    ];
    let reply =
        "[shop/tax.py](create)\n\n```python\nfrom shop import RATE\n\ndef vat(): ...\n```\n";
    let paths = [
        "tests/test_tax.py",
        "shop/tax.py",
        "shop/global.py",
        "tests/test_global.py",
        "shop/pay/card.py",
        "shop/kinds.pyi",
        "tests/test_2fa.py",
    ];
    let check = "import shop, tests.test_global, tests.test_2fa; from tests.test_tax import tax; shop.vat, shop.pay.card";
    passes(&created(&files, reply, &paths), &["python3", "-B", "-c", check]);
}

#[test]
fn node_loads_both_kinds_of_module() {
    let paths = ["src/delete.js", "src/delete.test.js", "test/cart.test.js", "src/app.config.js"];
    for (manifest, index, cart) in [
        ("{}", "require('./cart');\n", "exports.a = 1;\n"),
        (r#"{"type": "module"}"#, "", "export const a = 1;\n"),
    ] {
        let files = [("package.json", manifest), ("src/index.js", index), ("src/cart.js", cart)];
        let case = created(&files, "So.", &paths);
        for file in ["src/index.js", paths[1], paths[2]] {
            passes(&case, &["node", file]);
        }
        let index = std::fs::read_to_string(format!("{}/src/index.js", case.repo)).unwrap();
        assert!(index.contains("./delete") && !index.contains("config"), "{index}");
    }
}
