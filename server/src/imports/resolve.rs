//! From an import as it is spelled to the repository's files. Other people's packages give none.

use super::syntax::Import;
use super::{Grammar, Project};
use crate::repo_path::{extension, folder_of, folders, join, stem};

const SCRIPT_ENDINGS: [&str; 9] = ["ts", "tsx", "d.ts", "js", "jsx", "mts", "mjs", "cts", "cjs"];

pub fn files(project: &Project, importer: &str, import: &Import) -> Vec<String> {
    match import {
        Import::Script(specifier) => script(project, importer, specifier).into_iter().collect(),
        Import::Python(module, names) => python(project, importer, module, names),
        Import::Rust { path, depth } => rust(project, importer, path, *depth).into_iter().collect(),
        Import::Go(path) => go(project, path),
    }
}

fn script(project: &Project, importer: &str, specifier: &str) -> Option<String> {
    let file = |path: String| {
        // TypeScript spells `a.ts` as the `a.js` that it will become.
        let is_emitted = matches!(extension(&path), "js" | "jsx" | "mjs" | "cjs");
        let bare = path.rsplit_once('.').filter(|_| is_emitted).map_or(&*path, |(bare, _)| bare);
        let bases = [bare.to_owned(), join(&path, "index")];
        let spelled =
            bases.iter().flat_map(|base| SCRIPT_ENDINGS.map(|end| format!("{base}.{end}")));
        [path.clone()].into_iter().chain(spelled).find(|path| project.holds(path))
    };
    if specifier.starts_with('.') {
        return file(join(folder_of(importer), specifier));
    }
    // The aliases that project templates set up for a package's own sources.
    let aliased = ["@/", "~/"].iter().find_map(|alias| specifier.strip_prefix(alias))?;
    let bases = folders(importer).flat_map(|folder| [join(folder, "src"), folder.to_owned()]);
    bases.map(|base| join(&base, aliased)).find_map(file)
}

fn python(project: &Project, importer: &str, module: &str, names: &[String]) -> Vec<String> {
    let file = |path: &str| {
        [format!("{path}.py"), join(path, "__init__.py")].into_iter().find(|py| project.holds(py))
    };
    let dotted = module.trim_start_matches('.');
    let bases: Vec<String> = match module.len() - dotted.len() {
        // Whatever holds a package, or a script, may be on the path.
        0 => folders(importer)
            .filter(|folder| !project.holds(&join(folder, "__init__.py")))
            .flat_map(|folder| [folder.to_owned(), join(folder, "src")])
            .collect(),
        dots => folders(importer).nth(dots - 1).map(str::to_owned).into_iter().collect(),
    };
    let from_base = |base: &String| -> Vec<String> {
        let path = join(base, &dotted.replace('.', "/"));
        let named =
            names.iter().filter_map(|name| file(&join(&path, name)).or_else(|| file(&path)));
        if names.is_empty() { file(&path).into_iter().collect() } else { named.collect() }
    };
    bases.iter().map(from_base).find(|files| !files.is_empty()).unwrap_or_default()
}

/// The file of the longest start of `path` that is a module.
fn rust(project: &Project, importer: &str, path: &str, depth: usize) -> Option<String> {
    let mut names = path.split("::").map(|name| name.trim().trim_start_matches("r#")).peekable();
    let is_root = |folder: &&str| project.rust_root(folder).is_some();
    let mut module = own_module(importer);
    let mut found = None;
    match *names.peek()? {
        "crate" => module = folders(importer).find(is_root)?.to_owned(),
        "self" | "super" => {}
        name if project.rust_module(&join(&module, name)).is_none() => {
            let package = project.packages(Grammar::Rust).find(|package| package.name == name)?;
            module = join(&package.folder, "src");
            found = project.rust_root(&module);
            names.next();
        }
        _ => {}
    }
    let mut inline = depth;
    for name in names {
        match name {
            "self" => continue,
            "super" if inline > 0 => {
                inline -= 1;
                continue;
            }
            "super" => module = folder_of(&module).to_owned(),
            "crate" => {}
            name => module = join(&module, name),
        }
        let Some(file) = project.rust_module(&module) else { break };
        found = Some(file);
    }
    found
}

/// The folder that holds a Rust file's submodules.
fn own_module(file: &str) -> String {
    let is_target = matches!(stem(folder_of(file)), "tests" | "examples" | "benches" | "bin");
    match stem(file) {
        name if !is_target && !matches!(name, "mod" | "lib" | "main") => {
            join(folder_of(file), name)
        }
        _ => folder_of(file).to_owned(),
    }
}

impl Project {
    /// The file of the Rust module whose submodules lie in `folder`.
    pub fn rust_module(&self, folder: &str) -> Option<String> {
        let own = [join(folder, "mod.rs"), format!("{folder}.rs")];
        own.into_iter().find(|file| self.holds(file)).or_else(|| self.rust_root(folder))
    }

    fn rust_root(&self, folder: &str) -> Option<String> {
        ["lib.rs", "main.rs"]
            .map(|name| join(folder, name))
            .into_iter()
            .find(|file| self.holds(file))
    }
}

/// A package is all the files of its folder, but for the tests.
fn go(project: &Project, path: &str) -> Vec<String> {
    let modules = project.packages(Grammar::Go).filter_map(|module| {
        let rest = path.strip_prefix(&module.name)?;
        (rest.is_empty() || rest.starts_with('/')).then_some((module, rest))
    });
    let Some((module, rest)) = modules.min_by_key(|(_, rest)| rest.len()) else { return vec![] };
    let folder = join(&module.folder, rest);
    let is_code = |file: &&str| extension(file) == "go" && !file.ends_with("_test.go");
    project.sources_in(&folder).filter(is_code).map(str::to_owned).collect()
}
