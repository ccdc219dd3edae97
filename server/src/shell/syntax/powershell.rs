//! PowerShell. Its plain commands and pipelines are spelled as in Bash, and only those are read yet.

pub use super::posix::parse;

pub fn recognises(script: &str) -> bool {
    script.contains("Get-")
}
