//! The forms in which people pass a log on, and that have to be undone before it can be read.

use super::Fault;

/// Where a mark stands, the mark, and the name of the format.
const ARCHIVES: &[(usize, &[u8], &str)] = &[
    (0, b"\x1f\x8b", "gzip"),
    (0, b"PK\x03\x04", "zip"),
    (0, b"\xfd7zXZ", "xz"),
    (0, b"BZh", "bzip2"),
    (0, b"7z\xbc\xaf", "7-Zip"),
    (257, b"ustar", "tar"),
];

/// Of a file that starts with these bytes.
pub fn fault(opening: &[u8]) -> Option<Fault> {
    let has = |at: usize, mark: &[u8]| opening.get(at..).is_some_and(|rest| rest.starts_with(mark));
    let starts = |mark: &str| {
        opening.get(..mark.len()).is_some_and(|start| start.eq_ignore_ascii_case(mark.as_bytes()))
    };
    let is_json = opening.starts_with(b"{\"");
    let archive = ARCHIVES.iter().find(|(at, mark, _)| !is_json && has(*at, mark));
    Some(match opening {
        _ if let Some((.., format)) = archive => Fault::Archive(format),
        [0xFF, 0xFE, 0, 0, ..] | [0, 0, 0xFE, 0xFF, ..] => Fault::Encoded("UTF-32"),
        [0xFF, 0xFE, ..] | [0xFE, 0xFF, ..] | [b'{', 0, ..] | [0, b'{', ..] => {
            Fault::Encoded("UTF-16")
        }
        _ if starts("{\\rtf") => Fault::Encoded("rich text"),
        _ if starts("<!doctype html") || starts("<html") => Fault::WebPage,
        _ if starts("version https://git-lfs") => Fault::LfsPointer,
        _ => return None,
    })
}
