//! The files that a call may have written without naming them.

bitflags::bitflags! {
    /// Two bytes, since every call of a trace has one.
    #[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
    pub struct Reach: u16 {
        /// A program that may do anything.
        const ANY_FILE = 1;
        /// Git moved the work tree, as it may well move it back.
        const WORK_TREE = 1 << 1;
        const RUST = 1 << 2;
        const GO = 1 << 3;
        const PYTHON = 1 << 4;
        /// The lists of dependencies that package managers keep.
        const MANIFESTS = 1 << 5;
        const LOCK_FILES = 1 << 6;
        /// No file, but what git has of them.
        const COMMITTED = 1 << 7;

        /// It has clues about files that its effects do not name.
        const UNLISTED = 1 << 8;
        /// It has a `Clue::Status`.
        const STATUS = 1 << 9;
    }
}

const MANIFESTS: &[&str] = &[
    "package.json",
    "Cargo.toml",
    "go.mod",
    "pyproject.toml",
    "Pipfile",
    "Gemfile",
    "composer.json",
];
const LOCK_FILES: &[&str] =
    &[".lock", ".lockb", "-lock.json", "-lock.yaml", "-shrinkwrap.json", "go.sum", "go.work.sum"];

impl Reach {
    /// The kinds that include this file.
    pub fn covering(path: &str) -> Self {
        let ends_in = |endings: &[&str]| endings.iter().any(|ending| path.ends_with(ending));
        let own = match () {
            () if ends_in(&[".rs"]) => Self::RUST,
            () if ends_in(&[".go"]) => Self::GO,
            () if ends_in(&[".py", ".pyi", ".ipynb"]) => Self::PYTHON,
            () if ends_in(MANIFESTS) => Self::MANIFESTS,
            () if ends_in(LOCK_FILES) => Self::MANIFESTS | Self::LOCK_FILES,
            () => Self::empty(),
        };
        own | Self::ANY_FILE | Self::WORK_TREE
    }
}
