//! What each agent's tools do to a file, and what they log of it.

use serde_json::{Value, json};
use similar::TextDiff;

use super::rehearsal::Rehearsal;
use crate::trace::logs::{codex, exec_command, meta, rollout_name, user_message, with};

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Agent {
    Claude,
    /// Claude Code with a large file, whose original it leaves out of an edit's record.
    ClaudeWithoutOriginals,
    /// Only what the model saw, as in the log of a Claude Code subagent.
    ClaudeWithoutDetail,
    Codex,
    /// An older Codex, which kept no diff of its own beside the model's patch.
    CodexWithoutDiffs,
    Pi,
}

pub const AGENTS: [Agent; 6] = [
    Agent::Claude,
    Agent::ClaudeWithoutOriginals,
    Agent::ClaudeWithoutDetail,
    Agent::Codex,
    Agent::CodexWithoutDiffs,
    Agent::Pi,
];

#[derive(Clone, Copy)]
pub enum Call<'a> {
    /// `lines` are the first, from 1, and how many.
    Read {
        path: &'a str,
        lines: Option<(usize, usize)>,
    },
    Write {
        path: &'a str,
        text: &'a str,
    },
    /// It fails unless `old` is there just once or, with `is_everywhere`, at all.
    Edit {
        path: &'a str,
        old: &'a str,
        new: &'a str,
        is_everywhere: bool,
    },
    Shell {
        command: &'a str,
    },
}

/// What the model is told, and what else the log keeps.
type Outcome = Result<(String, Value), String>;

impl Agent {
    pub fn log_path(self, id: &str) -> String {
        match self {
            Self::Pi => format!("home/.pi/agent/sessions/repo/{id}.jsonl"),
            _ if self.is_codex() => format!("home/.codex/sessions/2025/01/01/{}", rollout_name(id)),
            _ => format!("home/.claude/projects/repo/{id}.jsonl"),
        }
    }

    pub fn is_codex(self) -> bool {
        matches!(self, Self::Codex | Self::CodexWithoutDiffs)
    }
}

impl Rehearsal<'_> {
    /// Words of the agent's own, before its next call.
    pub fn say(&mut self, words: &str) -> &mut Self {
        assert!(!self.agent.is_codex(), "only Claude Code and pi are given words");
        self.message("assistant", json!({ "content": [{ "type": "text", "text": words }] }));
        self
    }

    pub(super) fn log_opening(&mut self) {
        match self.agent {
            Agent::Pi => self.record(
                json!({ "type": "session", "version": 3, "id": self.id, "cwd": self.repo }),
            ),
            agent if agent.is_codex() => self.record(meta(&self.id, json!({ "cwd": self.repo }))),
            _ => {}
        }
    }

    pub(super) fn log_prompt(&mut self, text: &str) {
        match self.agent.is_codex() {
            true => self.record(user_message(text)),
            false => self.message("user", json!({ "content": [{ "type": "text", "text": text }] })),
        }
    }

    pub(super) fn perform(&mut self, call: Call) {
        let id = format!("call_{}_{}", self.id, self.after.len());
        match self.agent {
            Agent::Pi => self.as_pi(&id, call),
            agent if agent.is_codex() => self.as_codex(&id, call),
            _ => self.as_claude(&id, call),
        }
    }

    fn as_claude(&mut self, id: &str, call: Call) {
        let full = |path| format!("{}/{path}", self.repo);
        let (tool, input, outcome) = match call {
            Call::Read { path, lines } => {
                let window =
                    lines.map(|(offset, limit)| json!({ "offset": offset, "limit": limit }));
                let input = with(json!({ "file_path": full(path) }), window.unwrap_or(json!({})));
                ("Read", input, self.claude_read(path, lines.unwrap_or((1, 2000))))
            }
            Call::Write { path, text } => {
                let old = self.text(path).map(|old| lf(&old));
                self.put(path, text);
                let told =
                    if old.is_some() { "The file has been updated." } else { "File created." };
                let patch = old.as_ref().map_or(json!([]), |old| structured_patch(old, text));
                let detail =
                    json!({ "content": text, "originalFile": old, "structuredPatch": patch });
                (
                    "Write",
                    json!({ "file_path": full(path), "content": text }),
                    Ok((told.into(), detail)),
                )
            }
            Call::Edit { path, old, new, is_everywhere } => {
                let input = json!({ "file_path": full(path), "old_string": old, "new_string": new, "replace_all": is_everywhere });
                let with_break = format!("{old}\n");
                let takes_break = new.is_empty()
                    && !old.ends_with('\n')
                    && self.text(path).is_some_and(|text| lf(&text).contains(&with_break));
                let sought = if takes_break { &with_break } else { old };
                let outcome = self.replace(path, sought, new, is_everywhere).map(|(before, after)| {
                    let patch = structured_patch(&before, &after);
                    let detail = json!({ "oldString": old, "newString": new, "originalFile": before, "structuredPatch": patch });
                    ("The file has been updated.".to_owned(), detail)
                });
                ("Edit", input, outcome)
            }
            Call::Shell { command } => {
                let outcome = match self.run(self.now, command) {
                    (output, 0) => {
                        Ok((output.trim_start_matches('\n').trim_end().into(), json!({})))
                    }
                    (output, code) => Err(format!("Exit code {code}\n{}", output.trim_end())),
                };
                ("Bash", json!({ "command": command }), outcome)
            }
        };
        let asked = json!({ "type": "tool_use", "id": id, "name": tool, "input": input });
        self.message("assistant", json!({ "content": [asked] }));
        let is_error = outcome.is_err();
        let (told, mut detail) = outcome.unwrap_or_else(|error| (error.clone(), error.into()));
        let result = json!({ "type": "tool_result", "tool_use_id": id, "content": told, "is_error": is_error });
        self.message("user", json!({ "content": [result] }));
        if self.agent == Agent::ClaudeWithoutOriginals && !is_error {
            detail["originalFile"] = Value::Null;
        }
        if self.agent != Agent::ClaudeWithoutDetail {
            self.records.last_mut().unwrap()["toolUseResult"] = detail;
        }
    }

    fn claude_read(&self, path: &str, (first, count): (usize, usize)) -> Outcome {
        let text = lf(&self.text(path).ok_or("File does not exist.")?);
        let all: Vec<_> = text.split('\n').collect();
        let lines: Vec<_> = all.iter().copied().skip(first - 1).take(count).collect();
        let told = (first..).zip(&lines).map(|(number, line)| format!("{number}\t{line}"));
        let told = match lines.is_empty() || text.is_empty() {
            true => "<system-reminder>Warning: the file exists but is shorter than the provided offset.</system-reminder>".into(),
            false => told.collect::<Vec<_>>().join("\n"),
        };
        let file = json!({ "content": lines.join("\n"), "startLine": first, "numLines": lines.len(), "totalLines": all.len() });
        Ok((told, json!({ "type": "text", "file": file })))
    }

    fn as_pi(&mut self, id: &str, call: Call) {
        let (tool, arguments, outcome) = match call {
            Call::Read { path, lines } => {
                let window =
                    lines.map(|(offset, limit)| json!({ "offset": offset, "limit": limit }));
                let arguments = with(json!({ "path": path }), window.unwrap_or(json!({})));
                ("read", arguments, self.pi_read(path, lines.unwrap_or((1, 2000))))
            }
            Call::Write { path, text } => {
                self.put(path, text);
                (
                    "write",
                    json!({ "path": path, "content": text }),
                    Ok("Successfully wrote it.".into()),
                )
            }
            Call::Edit { path, old, new, .. } => {
                let outcome =
                    self.replace(path, old, new, false).map(|_| "Successfully replaced.".into());
                (
                    "edit",
                    json!({ "path": path, "edits": [{ "oldText": old, "newText": new }] }),
                    outcome,
                )
            }
            Call::Shell { command } => {
                let outcome = match self.run(self.now, command) {
                    (output, 0) => {
                        Ok(if output.is_empty() { "(no output)".into() } else { output })
                    }
                    (output, code) => Err(format!("{output}\n\nCommand exited with code {code}")),
                };
                ("bash", json!({ "command": command }), outcome)
            }
        };
        let asked = json!({ "type": "toolCall", "id": id, "name": tool, "arguments": arguments });
        self.message("assistant", json!({ "content": [asked] }));
        let (Ok(told) | Err(told)) = &outcome;
        let content = json!([{ "type": "text", "text": told }]);
        let result = json!({ "toolCallId": id, "toolName": tool, "content": content, "isError": outcome.is_err() });
        self.message("toolResult", result);
    }

    fn pi_read(&self, path: &str, (first, count): (usize, usize)) -> Result<String, String> {
        let text = self.text(path).ok_or("ENOENT: no such file or directory")?;
        let rest: Vec<_> = text.split('\n').skip(first - 1).collect();
        match rest.split_at(count.min(rest.len())) {
            ([], _) => Err(format!("Offset {first} is beyond end of file")),
            (lines, []) => Ok(lines.join("\n")),
            (lines, more) => Ok(format!(
                "{}\n\n[{} more lines in file. Use offset={} to continue.]",
                lines.join("\n"),
                more.len(),
                first + count
            )),
        }
    }

    /// Codex has only a shell and `apply_patch`.
    fn as_codex(&mut self, id: &str, call: Call) {
        let command = match call {
            Call::Read { path, lines: None } => format!("cat '{path}'"),
            Call::Read { path, lines: Some((first, count)) } => {
                format!("sed -n '{first},{}p' '{path}'", first + count - 1)
            }
            Call::Shell { command } => command.to_owned(),
            Call::Write { path, text } => {
                let text = ended(text);
                self.put(path, &text);
                let added: String = text.lines().map(|line| format!("+{line}\n")).collect();
                let change = json!({ "type": "add", "content": text });
                return self.patched(
                    id,
                    path,
                    &format!("*** Add File: {path}\n{added}"),
                    Some(change),
                );
            }
            Call::Edit { path, old, new, is_everywhere } => {
                let before = self.text(path).unwrap_or_default();
                if self.replace(path, old, new, is_everywhere).is_err() {
                    return self.patched(
                        id,
                        path,
                        &format!("*** Update File: {path}\n@@\n-gone\n"),
                        None,
                    );
                }
                let after = ended(&self.text(path).unwrap());
                self.put(path, &after);
                let numbered = hunks(&ended(&before), &after, 3);
                let bare =
                    numbered.lines().map(|line| if line.starts_with("@@") { "@@" } else { line });
                let body =
                    format!("*** Update File: {path}\n{}\n", bare.collect::<Vec<_>>().join("\n"));
                let change = json!({ "type": "update", "unified_diff": hunks(&before, &after, 1) });
                return self.patched(id, path, &body, Some(change));
            }
        };
        let (output, code) = self.run(self.now, &command);
        exec_command(id, &command, &output, code)
            .into_iter()
            .for_each(|record| self.record(record));
    }

    fn patched(&mut self, id: &str, path: &str, body: &str, change: Option<Value>) {
        let input = format!("*** Begin Patch\n{body}*** End Patch");
        let call = json!({ "type": "custom_tool_call", "call_id": id, "name": "apply_patch", "input": input });
        self.record(codex("response_item", call));
        let output = match change {
            Some(_) => {
                "Exit code: 0\nWall time: 0 seconds\nOutput:\nSuccess. Updated the following files:\n"
            }
            None => "apply_patch verification failed: Failed to find expected lines",
        };
        if let Some(change) = change.filter(|_| self.agent == Agent::Codex) {
            let changes = json!({ format!("{}/{path}", self.repo): change });
            let end = json!({ "type": "patch_apply_end", "call_id": id, "success": true, "changes": changes });
            self.record(codex("event_msg", end));
        }
        let answer = json!({ "type": "custom_tool_call_output", "call_id": id, "output": output });
        self.record(codex("response_item", answer));
    }

    /// A file with CRLF keeps it. Gives both texts as the tool sees them, with LF.
    fn replace(
        &self,
        path: &str,
        old: &str,
        new: &str,
        is_everywhere: bool,
    ) -> Result<(String, String), String> {
        let text = self.text(path).ok_or("File does not exist.")?;
        let before = lf(&text);
        match before.matches(old).count() {
            0 => return Err("String to replace not found in file.".into()),
            2.. if !is_everywhere => return Err("Found several matches.".into()),
            _ => {}
        }
        let after = before.replace(old, new);
        let is_crlf = 2 * text.matches("\r\n").count() > text.matches('\n').count();
        self.put(path, &after.replace('\n', if is_crlf { "\r\n" } else { "\n" }));
        Ok((before, after))
    }

    fn message(&mut self, role: &str, fields: Value) {
        let (id, message) =
            (format!("{}-{}", self.id, self.records.len()), with(json!({ "role": role }), fields));
        self.record(match self.agent {
            Agent::Pi => {
                let parent = self.records.last().filter(|last| last["type"] == "message").map(|last| &last["id"]);
                json!({ "type": "message", "id": id, "parentId": parent, "message": message })
            }
            _ => json!({ "type": role, "uuid": id, "sessionId": self.id, "cwd": self.repo, "version": "2.1.0", "message": message }),
        });
    }

    pub(super) fn record(&mut self, record: Value) {
        self.records.push(with(record, json!({ "timestamp": self.now.to_string() })));
    }
}

fn lf(text: &str) -> String {
    text.replace("\r\n", "\n")
}

fn ended(text: &str) -> String {
    format!("{text}{}", if text.is_empty() || text.ends_with('\n') { "" } else { "\n" })
}

fn hunks(old: &str, new: &str, context: usize) -> String {
    TextDiff::from_lines(old, new).unified_diff().context_radius(context).to_string()
}

/// Claude Code shows each leading tab as two spaces.
fn structured_patch(old: &str, new: &str) -> Value {
    let [old, new] = [old, new].map(|text| {
        let spaced = |line: &str| {
            let rest = line.trim_start_matches('\t');
            "  ".repeat(line.len() - rest.len()) + rest
        };
        lf(text).split_inclusive('\n').map(spaced).collect::<String>()
    });
    let diff = TextDiff::from_lines(&old, &new);
    let unified = diff.unified_diff();
    let hunks = unified.iter_hunks().map(|hunk| {
        let (first, last) = (hunk.ops()[0], hunk.ops()[hunk.ops().len() - 1]);
        json!({
            "oldStart": first.old_range().start + 1,
            "oldLines": last.old_range().end - first.old_range().start,
            "newStart": first.new_range().start + 1,
            "newLines": last.new_range().end - first.new_range().start,
            "lines": hunk.to_string().lines().skip(1).collect::<Vec<_>>(),
        })
    });
    hunks.collect()
}
