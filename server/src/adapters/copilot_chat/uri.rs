//! VS Code's URIs, as text or in parts.

use serde_json::Value;

use crate::log_path::LogPath;

/// A remote window's paths are those of the remote machine, as its tools spell them.
pub fn path(uri: &Value) -> Option<LogPath> {
    if let Some(text) = uri.as_str() {
        return match text.split_once("://")? {
            ("file", _) => Some(LogPath::new(text)),
            (_, rest) => Some(LogPath::new(&format!("file://{}", &rest[rest.find('/')?..]))),
        };
    }
    let path = uri["path"].as_str()?;
    let has_drive = matches!(path.as_bytes(), [b'/', _, b':', ..]);
    Some(LogPath::new(&path[usize::from(has_drive)..]))
}
