//! Claude Code's tools, of all versions.

use crate::adapters::tools::Tool;

pub fn tool(name: &str) -> Tool {
    match name {
        "Bash" => Tool::Shell,
        "PowerShell" => Tool::PowerShell,
        "Read" | "NotebookRead" => Tool::Read,
        "Edit" | "MultiEdit" | "NotebookEdit" => Tool::Edit,
        "Write" => Tool::Write,
        "Grep" => Tool::Search,
        "Agent" | "Task" => Tool::Launch,
        "Glob" | "LS" | "LSP" => Tool::List,
        _ => Tool::Other,
    }
}
