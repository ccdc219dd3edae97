//! Finds the web bundle. A debug build reads `web/dist` at run time, and so never needs Node.
//! A release build embeds it; where it is not built, as under `cargo install --git`, npm builds it.

use std::path::{Path, PathBuf};
use std::process::{Command, ExitCode};
use std::{env, fs, io};

/// All that `npm ci` and the bundler read, from the workspace's root.
const WEB_SOURCES: [&str; 8] = [
    "package.json",
    "package-lock.json",
    "tsconfig.base.json",
    "schema",
    "web",
    "packaging/package.json",
    "tests/package.json",
    "vscode-extension/package.json",
];

fn main() -> ExitCode {
    println!("cargo::rustc-check-cfg=cfg(embedded_web)");
    println!("cargo::rerun-if-changed=demo");
    match bundle() {
        Ok(folder) => {
            println!("cargo::rustc-env=NIGHTWALK_WEB_BUNDLE={}", folder.display());
            ExitCode::SUCCESS
        }
        Err(error) => {
            println!("cargo::error=The web UI could not be built: {error}");
            ExitCode::FAILURE
        }
    }
}

fn bundle() -> io::Result<PathBuf> {
    let workspace = folder_in("CARGO_MANIFEST_DIR")?.join("..");
    let built = workspace.join("web/dist");
    if env::var("PROFILE").as_deref() != Ok("release") {
        return Ok(built);
    }
    println!("cargo::rustc-cfg=embedded_web");
    println!("cargo::rerun-if-changed=../web");
    if built.join("index.html").exists() {
        return Ok(built);
    }
    // A build script may write only below OUT_DIR, so npm works on a copy.
    let copy = folder_in("OUT_DIR")?.join("workspace");
    if copy.exists() {
        fs::remove_dir_all(&copy)?;
    }
    for source in WEB_SOURCES {
        println!("cargo::rerun-if-changed=../{source}");
        copy_tree(&workspace.join(source), &copy.join(source))?;
    }
    npm(&copy, &["ci", "--workspace=web", "--include=dev", "--ignore-scripts", "--no-audit"])?;
    npm(&copy, &["run", "build", "--workspace=web"])?;
    Ok(copy.join("web/dist"))
}

fn folder_in(variable: &str) -> io::Result<PathBuf> {
    env::var(variable).map(PathBuf::from).map_err(io::Error::other)
}

fn copy_tree(from: &Path, to: &Path) -> io::Result<()> {
    if from.is_file() {
        fs::create_dir_all(to.parent().unwrap_or(to))?;
        return fs::copy(from, to).map(drop);
    }
    for entry in fs::read_dir(from)? {
        let name = entry?.file_name();
        if name != "node_modules" {
            copy_tree(&from.join(&name), &to.join(&name))?;
        }
    }
    Ok(())
}

fn npm(folder: &Path, arguments: &[&str]) -> io::Result<()> {
    let program = if cfg!(windows) { "npm.cmd" } else { "npm" };
    // Cargo would take npm's stdout for instructions.
    let run =
        Command::new(program).args(arguments).current_dir(folder).stdout(io::stderr()).status();
    match run {
        Ok(status) if status.success() => Ok(()),
        Ok(_) => Err(io::Error::other(format!("`npm {}` failed.", arguments.join(" ")))),
        Err(error) if error.kind() == io::ErrorKind::NotFound => {
            Err(io::Error::other("it needs Node.js 20.19 or later, with npm on the PATH."))
        }
        Err(error) => Err(error),
    }
}
