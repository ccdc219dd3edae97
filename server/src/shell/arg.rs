//! An argument after expansion, which may be known only in part.

use crate::effect::Subject;
use crate::log_path::LogPath;

/// Stands for text that only the running shell knew. No real argument can hold it.
pub const HOLE: char = '\0';
/// A pair of these encloses the number of the stage whose exit status stands there.
pub const STATUS: char = '\u{1}';

#[derive(Debug, Clone, Default, PartialEq)]
pub struct Arg {
    pub text: String,
    /// `text` is a pattern, and the program was given its matches.
    pub is_glob: bool,
}

impl Arg {
    pub fn literal(text: impl Into<String>) -> Self {
        Self { text: text.into(), is_glob: false }
    }

    pub fn glob(pattern: impl Into<String>) -> Self {
        Self { text: pattern.into(), is_glob: true }
    }

    pub fn unknown() -> Self {
        Self::literal(HOLE)
    }

    /// The one value that it had.
    pub fn known(&self) -> Option<&str> {
        (!self.is_glob && is_known(&self.text)).then_some(&self.text)
    }

    /// `cwd` is absent after a `cd` to somewhere unknown.
    pub fn path(&self, cwd: Option<&LogPath>) -> Option<LogPath> {
        resolve(self.known()?, cwd)
    }

    pub fn subject(&self, cwd: Option<&LogPath>) -> Option<Subject> {
        if !is_known(&self.text) {
            return None;
        }
        let Some(wildcard) = self.text.find(['*', '?', '[']).filter(|_| self.is_glob) else {
            return resolve(&self.text, cwd).map(Subject::File);
        };
        let (folder, pattern) =
            self.text.split_at(self.text[..wildcard].rfind('/').map_or(0, |slash| slash + 1));
        let folder = resolve(if folder.is_empty() { "." } else { folder }, cwd)?;
        Some(Subject::Glob { folder, pattern: pattern.to_owned() })
    }
}

pub fn is_known(text: &str) -> bool {
    memchr::memchr2(HOLE as u8, STATUS as u8, text.as_bytes()).is_none()
}

/// `None` for what is no file: a device, a standard stream or a URL.
pub fn resolve(spelled: &str, cwd: Option<&LogPath>) -> Option<LogPath> {
    if matches!(spelled, "" | "-" | "nul" | "NUL")
        || spelled.starts_with("/dev/")
        || spelled.contains('\n')
        || spelled.starts_with("http://")
        || spelled.starts_with("https://")
    {
        return None;
    }
    match cwd {
        Some(cwd) => Some(cwd.join(spelled)),
        None => Some(LogPath::new(spelled)).filter(LogPath::is_absolute),
    }
}

pub fn base_name(path: &str) -> &str {
    path.trim_end_matches(['/', '\\']).rsplit(['/', '\\']).next().unwrap_or_default()
}

/// Whether the name alone suggests a file rather than a folder.
pub fn looks_like_file(path: &str) -> bool {
    let name = base_name(path);
    let has_extension = name.rsplit_once('.').is_some_and(|(stem, extension)| {
        !stem.is_empty()
            && extension != "d"
            && extension.contains(|c: char| c.is_ascii_alphabetic())
    });
    let by_custom = ["file", "rc", "ignore", ".env", "LICENSE", "README", "CODEOWNERS"];
    !path.ends_with('/')
        && (has_extension || (name != "src" && by_custom.iter().any(|end| name.ends_with(end))))
}
