use std::collections::VecDeque;
use std::process::Command;

use serde_json::Value;

use super::{Client, Editor, Rpc, Scratch};

/// An editor that keeps the sidecar's notices until they are asked for.
pub struct Listener {
    editor: Editor,
    notices: VecDeque<Value>,
}

impl Listener {
    pub fn start(scratch: &Scratch, workspace: &[&str]) -> Self {
        Self::running(scratch.command(&["lsp"]), workspace)
    }

    pub fn running(command: Command, workspace: &[&str]) -> Self {
        let mut listener = Self { editor: Editor::running(command), notices: VecDeque::new() };
        listener.initialize(workspace);
        listener
    }

    #[cfg(target_os = "linux")]
    pub fn process_id(&self) -> u32 {
        self.editor.process.0.id()
    }

    /// The next one under `nightwalk/ui/` with this name.
    pub fn notice(&mut self, name: &str) -> Value {
        self.notification(&format!("nightwalk/ui/{name}"))
    }

    pub fn notification(&mut self, method: &str) -> Value {
        loop {
            if let Some(at) = self.notices.iter().position(|notice| notice["method"] == method) {
                return self.notices.remove(at).unwrap()["params"].take();
            }
            self.notices.push_back(self.editor.receive());
        }
    }
}

impl Rpc for Listener {
    fn send(&mut self, message: &Value) {
        self.editor.send(message);
    }

    fn receive(&mut self) -> Value {
        loop {
            match self.editor.receive() {
                notice if notice["method"].is_string() => self.notices.push_back(notice),
                reply => return reply,
            }
        }
    }
}
