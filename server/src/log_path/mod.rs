//! One spelling for each path that a log names. No disk is consulted: the log may come from any host.

pub mod worktree;

use std::borrow::Cow;
use std::cell::RefCell;
use std::fmt;
use std::sync::Arc;

use foldhash::HashSet;
use percent_encoding::percent_decode_str;

/// No system has longer paths. Each relative path repeats its folder, so a longer one is cut.
const LONGEST: usize = 4096;
/// For each thread.
const MOST_SHARED: usize = 2048;

/// `/a/b`, `C:/a`, `//server/share/a` or `~/a`, with no `.`, `..` or doubled slash.
/// When the log does not say where it ran, the path is relative to that unknown folder.
#[derive(Debug, Clone, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct LogPath(Arc<str>);

impl LogPath {
    pub fn new(spelled: &str) -> Self {
        Self::default().join(spelled)
    }

    /// Where `spelled` leads from this folder.
    pub fn join(&self, spelled: &str) -> Self {
        let spelled = respell(spelled, self.is_windows());
        let (anchor, rest) = split_anchor(&spelled);
        let drive;
        let start = match anchor {
            "" => self.as_str(),
            "/" if self.is_windows() => split_anchor(&self.0).0,
            _ if has_drive(anchor) => {
                drive = format!("{}/", anchor[..2].to_ascii_uppercase());
                &drive
            }
            _ => anchor,
        };
        let mut path = String::with_capacity(start.len() + 1 + rest.len());
        path.push_str(start);
        let floor = split_anchor(start).0.len();
        for name in rest.split('/').filter(|name| !matches!(*name, "" | ".")) {
            if name == ".." {
                let last = path[floor..].rfind('/').map_or(floor, |slash| floor + slash);
                if !matches!(path[last..].trim_start_matches('/'), "" | "..") {
                    path.truncate(last);
                    continue;
                } else if path.ends_with('/') {
                    continue;
                }
            }
            if !path.is_empty() && !path.ends_with('/') {
                path.push('/');
            }
            path.push_str(name);
        }
        if path.len() > LONGEST {
            return Self(path[..path.floor_char_boundary(LONGEST)].trim_end_matches('/').into());
        }
        Self(path.into())
    }

    /// For a path that is kept: a session names the same files again and again.
    pub fn share(&mut self) {
        thread_local!(static KNOWN: RefCell<HashSet<Arc<str>>> = RefCell::default());
        KNOWN.with_borrow_mut(|known| {
            if let Some(same) = known.get(&self.0) {
                return self.0 = Arc::clone(same);
            } else if known.len() == MOST_SHARED {
                known.clear();
            }
            known.insert(Arc::clone(&self.0));
        })
    }

    pub fn as_str(&self) -> &str {
        &self.0
    }

    pub fn file_name(&self) -> &str {
        self.0.rsplit('/').next().unwrap_or_default()
    }

    pub fn parent(&self) -> Option<Self> {
        let (_, names) = split_anchor(&self.0);
        (!names.is_empty() && self.file_name() != "..").then(|| self.join(".."))
    }

    /// This path, and then each folder above it.
    pub fn upwards(self) -> impl Iterator<Item = Self> {
        std::iter::successors(Some(self), Self::parent)
    }

    pub fn is_absolute(&self) -> bool {
        !split_anchor(&self.0).0.is_empty()
    }

    /// The rest of this path below `folder`; empty for the folder itself.
    pub fn below(&self, folder: &Self) -> Option<&str> {
        if folder.0.is_empty() {
            let climbs = self.as_str() == ".." || self.0.starts_with("../");
            return (!self.is_absolute() && !climbs).then_some(&self.0);
        }
        let (head, rest) = self.0.split_at_checked(folder.0.len())?;
        let same = head == folder.as_str()
            || (folder.ignores_case() && head.to_lowercase() == folder.0.to_lowercase());
        if !same {
            None
        } else if rest.is_empty() || head.ends_with('/') {
            Some(rest)
        } else {
            rest.strip_prefix('/')
        }
    }

    /// Windows volumes do, also as WSL mounts them.
    pub fn ignores_case(&self) -> bool {
        let mounted = self.0.strip_prefix("/mnt/");
        self.is_windows() || mounted.is_some_and(starts_with_drive_folder)
    }

    fn is_windows(&self) -> bool {
        has_drive(&self.0) || self.0.starts_with("//")
    }
}

impl fmt::Display for LogPath {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(&self.0)
    }
}

/// Undoes URLs, long-path prefixes, back slashes and Git Bash's `/c/`.
fn respell(spelled: &str, on_windows: bool) -> Cow<'_, str> {
    if let Some(url) = spelled.strip_prefix("file://") {
        let path = percent_decode_str(url).decode_utf8_lossy();
        let path = path.strip_prefix("localhost").unwrap_or(&path);
        return Cow::Owned(match path.strip_prefix('/') {
            Some(rest) if has_drive(rest) => rest.replace('\\', "/"),
            Some(_) => path.to_owned(),
            None => format!("//{path}"),
        });
    }
    if !(on_windows || has_drive(spelled) || spelled.starts_with(r"\\")) {
        // Elsewhere a back slash is part of a name, and two slashes are one.
        let slashes = spelled.len() - spelled.trim_start_matches('/').len();
        return Cow::Borrowed(&spelled[slashes.saturating_sub(1)..]);
    }
    let path = spelled.replace('\\', "/");
    Cow::Owned(if let Some(share) = path.strip_prefix("//?/UNC/") {
        format!("//{share}")
    } else if let Some(long) = path.strip_prefix("//?/") {
        long.to_owned()
    } else if let Some(bash) = path.strip_prefix('/').filter(|p| starts_with_drive_folder(p)) {
        format!("{}:{}", &bash[..1], &bash[1..])
    } else {
        path
    })
}

fn split_anchor(path: &str) -> (&str, &str) {
    let length = match path.as_bytes() {
        _ if has_drive(path) => path.len().min(3),
        [b'/', b'/', ..] => 2,
        [b'/', ..] | [b'~'] | [b'~', b'/', ..] => 1,
        _ => 0,
    };
    path.split_at(length)
}

fn has_drive(path: &str) -> bool {
    matches!(path.as_bytes(), [drive, b':'] | [drive, b':', b'/' | b'\\', ..] if drive.is_ascii_alphabetic())
}

fn starts_with_drive_folder(path: &str) -> bool {
    matches!(path.as_bytes(), [drive] | [drive, b'/', ..] if drive.is_ascii_alphabetic())
}

#[cfg(test)]
mod tests {
    use super::LogPath;

    #[test]
    fn every_spelling_of_a_path_becomes_one() {
        for (folder, spelled, expected) in [
            ("/r", "a/./b//c", "/r/a/b/c"),
            ("/r/sub", "../a", "/r/a"),
            ("/r", "../../../etc", "/etc"),
            ("/r", "//etc/hosts", "/etc/hosts"),
            ("/r", r"odd\name", r"/r/odd\name"),
            ("/r", "~/notes/../a", "~/a"),
            ("~", "../other", "~/../other"),
            ("/r", "~tilde", "/r/~tilde"),
            ("/r", "file:///my%20app/%E8%8B%B9.md", "/my app/苹.md"),
            ("", "file:///c%3A/r/a.ts", "C:/r/a.ts"),
            ("", "file://server/share/a", "//server/share/a"),
            ("", r"\\?\c:\r\", "C:/r"),
            ("", r"\\?\UNC\server\share", "//server/share"),
            (r"c:\r", r"src\[id].ts", "C:/r/src/[id].ts"),
            (r"C:\r", "/c/r/a.ts", "C:/r/a.ts"),
            (r"C:\r", r"\top", "C:/top"),
            ("", "a/../../b", "../b"),
        ] {
            assert_eq!(LogPath::new(folder).join(spelled).as_str(), expected, "{spelled}");
        }
    }

    #[test]
    fn a_path_cannot_grow_without_end() {
        assert_eq!(LogPath::new(&"/é".repeat(9_999)).join("a").as_str(), "/é".repeat(1_365));
    }

    #[test]
    fn only_windows_volumes_ignore_case() {
        for (path, folder, expected) in [
            ("/r/a/b", "/r", Some("a/b")),
            ("/r", "/r", Some("")),
            ("/a", "/", Some("a")),
            ("/rr/a", "/r", None),
            ("/R/a", "/r", None),
            (r"c:\R\a", r"\\?\C:\r", Some("a")),
            ("/mnt/c/users/me/a", "/mnt/c/Users/Me", Some("a")),
            ("a/b", "", Some("a/b")),
            ("../a", "", None),
        ] {
            assert_eq!(LogPath::new(path).below(&LogPath::new(folder)), expected, "{path}");
        }
    }
}
