use std::io;
use std::path::PathBuf;

/// One sentence that names the file and the cause.
#[derive(Debug, thiserror::Error)]
#[error("{} {fault}.", path.display())]
pub struct LogError {
    pub path: PathBuf,
    pub fault: Fault,
}

#[derive(Debug, thiserror::Error)]
pub enum Fault {
    #[error("does not exist")]
    Missing,
    #[error("is a folder, not a session log")]
    Folder,
    #[error("is a pipe or a device, not a file: save the log to a file first")]
    Special,
    #[error("is empty")]
    Empty,
    #[error("is saved as {0}: save it as plain UTF-8, as the agent wrote it")]
    Encoded(&'static str),
    #[error("is packed with {0}: unpack it first")]
    Archive(&'static str),
    #[error("is a web page: download the log itself")]
    WebPage,
    #[error("is a Git LFS pointer: fetch the log with `git lfs pull`")]
    LfsPointer,
    #[error("is an export of opencode: load it with `opencode import`, and open opencode.db")]
    OpencodeExport,
    #[error("has been reformatted: the agent writes one JSON record on each line")]
    Reformatted,
    #[error("is not the session log of an agent that Nightwalk knows")]
    NoLog,
    #[error("unpacks to more than the limit of {} MB for its size", .limit / 1_000_000)]
    UnpacksTooLarge { limit: u64 },
    #[error("is one JSON document of more than the limit of {} MiB", .limit >> 20)]
    DocumentTooLarge { limit: usize },
    #[error("is damaged or only half written: {0}")]
    Damaged(serde_json::Error),
    #[error("holds no session `{0}`")]
    NoSuchSession(String),
    #[error("has no such step or prompt")]
    NoSuchStep,
    #[error("has been rewritten since it was opened: open it again")]
    Rewritten,
    #[error("cannot be read: {0}")]
    Unreadable(io::Error),
}

impl From<io::Error> for Fault {
    fn from(error: io::Error) -> Self {
        match error.downcast::<Self>() {
            Ok(fault) => fault,
            Err(error) if error.kind() == io::ErrorKind::NotFound => Self::Missing,
            Err(error) => Self::Unreadable(error),
        }
    }
}
