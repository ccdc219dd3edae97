use std::io::{BufRead, BufReader, Read, Write};
use std::process::{Command, Stdio};
use std::sync::mpsc::{self, Receiver};
use std::thread;

use serde_json::{Value, json};

use super::{PATIENCE, Running, Scratch, items};

/// Carries JSON-RPC messages.
pub trait Rpc {
    fn send(&mut self, message: &Value);
    fn receive(&mut self) -> Value;
}

/// Makes one request at a time, and fails on any message that it did not ask for.
pub trait Client: Rpc {
    fn notify(&mut self, method: &str, params: Value) {
        self.send(&json!({ "jsonrpc": "2.0", "method": method, "params": params }));
    }

    fn request(&mut self, method: &str, params: Value) -> Result<Value, Value> {
        self.send(&json!({ "jsonrpc": "2.0", "id": method, "method": method, "params": params }));
        let mut reply = self.receive();
        assert_eq!(reply["id"], method, "{reply}");
        reply.get_mut("result").map(Value::take).ok_or_else(|| reply["error"].take())
    }

    fn initialize(&mut self, workspace: &[&str]) -> Value {
        let params = json!({ "capabilities": {}, "workspaceFolders": folders(workspace) });
        let server = self.request("initialize", params).unwrap();
        self.notify("initialized", json!({}));
        server
    }

    fn change_workspace(&mut self, added: &[&str], removed: &[&str]) {
        let event = json!({ "added": folders(added), "removed": folders(removed) });
        self.notify("workspace/didChangeWorkspaceFolders", json!({ "event": event }));
    }

    /// A method under `nightwalk/ui/`. A failure is its sentence.
    fn ui(&mut self, method: &str, params: Value) -> Result<Value, String> {
        self.request(&format!("nightwalk/ui/{method}"), params).map_err(|error| {
            assert_eq!(error["code"], -32803, "{error}");
            error["message"].as_str().unwrap().to_owned()
        })
    }

    fn open_log(&mut self, log: &str) -> Value {
        self.ui("open", json!({ "kind": "log", "path": log })).unwrap()
    }

    fn file(&mut self, method: &str, header: &Value, path: &str) -> Result<Value, String> {
        self.ui(method, json!({ "replay": header["replay"], "path": path }))
    }

    /// All pages of a list, each field joined into one, and their number as `pages`.
    fn all(&mut self, list: &str, header: &Value) -> Value {
        let (mut whole, mut offset) = (json!({}), json!(0));
        for pages in 1.. {
            let page =
                self.ui(list, json!({ "replay": header["replay"], "offset": offset })).unwrap();
            for (name, part) in page.as_object().unwrap().iter().filter(|field| field.0 != "next") {
                let so_far = whole[name].as_array().map(Vec::as_slice).unwrap_or_default();
                whole[name] = [so_far, items(part)].concat().into();
            }
            whole["pages"] = pages.into();
            offset = page["next"].clone();
            if offset.is_null() {
                break;
            }
        }
        whole
    }

    /// One `{path, x, z, lines, ghost}` for each file, in the order of their ids.
    fn map(&mut self, header: &Value) -> Value {
        let (dirs, lots) = (self.all("dirs", header), self.all("lots", header));
        assert_eq!(header["dirCount"], items(&dirs["path"]).len());
        assert_eq!(header["lotCount"], items(&lots["name"]).len());
        let lot = |(id, name): (usize, &Value)| {
            let dir = dirs["path"][lots["dir"][id].as_u64().unwrap() as usize].as_str().unwrap();
            json!({
                "path": format!("{dir}/{}", name.as_str().unwrap()).trim_start_matches('/'),
                "x": lots["x"][id],
                "z": lots["z"][id],
                "lines": lots["lines"][id],
                "ghost": items(&lots["ghosts"]).contains(&id.into()),
            })
        };
        items(&lots["name"]).iter().enumerate().map(lot).collect()
    }
}

impl<T: Rpc> Client for T {}

fn folders(paths: &[&str]) -> Value {
    paths.iter().map(|path| json!({ "uri": format!("file://{path}"), "name": "" })).collect()
}

/// `nightwalk lsp`, as an editor starts it.
pub struct Editor {
    pub process: Running,
    messages: Receiver<Value>,
}

impl Editor {
    pub fn start(scratch: &Scratch, workspace: &[&str]) -> Self {
        let mut editor = Self::uninitialized(scratch, &[]);
        editor.initialize(workspace);
        editor
    }

    pub fn uninitialized(scratch: &Scratch, flags: &[&str]) -> Self {
        Self::running(scratch.command(&[&["lsp", "--stdio"], flags].concat()))
    }

    pub fn running(mut command: Command) -> Self {
        command.stdin(Stdio::piped()).stdout(Stdio::piped());
        let mut process = Running(command.spawn().unwrap());
        let mut stdout = BufReader::new(process.0.stdout.take().unwrap());
        let (sender, messages) = mpsc::channel();
        thread::spawn(move || {
            while let Some(message) = read_message(&mut stdout) {
                sender.send(message).ok();
            }
        });
        Self { process, messages }
    }

    /// In a single write.
    pub fn send_together(&mut self, messages: &[&Value]) {
        let bodies = messages.iter().map(ToString::to_string);
        let framed = bodies.map(|body| format!("Content-Length: {}\r\n\r\n{body}", body.len()));
        self.write(framed.collect::<String>().as_bytes());
    }

    pub fn write(&mut self, bytes: &[u8]) {
        self.process.0.stdin.as_mut().unwrap().write_all(bytes).unwrap();
    }
}

impl Rpc for Editor {
    fn send(&mut self, message: &Value) {
        self.send_together(&[message]);
    }

    fn receive(&mut self) -> Value {
        self.messages.recv_timeout(PATIENCE).unwrap()
    }
}

fn read_message(stream: &mut impl BufRead) -> Option<Value> {
    let head = stream.lines().next()?.unwrap();
    let length = head.strip_prefix("Content-Length: ").unwrap().parse::<u64>().unwrap();
    Some(serde_json::from_reader(stream.take("\r\n".len() as u64 + length)).unwrap())
}
