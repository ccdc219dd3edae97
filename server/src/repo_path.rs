//! The parts of a path from a repository's root, which is spelled with `/`.

pub fn file_name(path: &str) -> &str {
    path.rsplit('/').next().unwrap_or(path)
}

/// The name without its last extension.
pub fn stem(path: &str) -> &str {
    let name = file_name(path);
    name.rsplit_once('.').map_or(name, |(stem, _)| stem)
}

pub fn extension(path: &str) -> &str {
    file_name(path).rsplit_once('.').map_or("", |(_, extension)| extension)
}

/// Empty for the root.
pub fn folder_of(path: &str) -> &str {
    path.rsplit_once('/').map_or("", |(folder, _)| folder)
}

/// From the folder itself up to the root.
pub fn ancestors(folder: &str) -> impl Iterator<Item = &str> {
    std::iter::successors(Some(folder), |path| (!path.is_empty()).then(|| folder_of(path)))
}

/// From the file's own folder up to the root, which is empty.
pub fn folders(path: &str) -> impl Iterator<Item = &str> {
    ancestors(folder_of(path))
}

/// `path` from `folder`, with `.` and `..` worked out. It starts with `..` if it leaves the root.
pub fn join(folder: &str, path: &str) -> String {
    let mut names = vec![];
    for name in folder.split('/').chain(path.split('/')) {
        match name {
            "" | "." => {}
            ".." if names.last().is_some_and(|last| *last != "..") => drop(names.pop()),
            name => names.push(name),
        }
    }
    names.join("/")
}
