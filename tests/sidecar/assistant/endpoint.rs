//! An OpenAI-compatible endpoint that follows a script.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::{TcpListener, TcpStream};
use std::sync::{Arc, Mutex};
use std::thread;

use serde_json::{Value, json};

pub struct Endpoint {
    pub url: String,
    heard: Arc<Mutex<Vec<Heard>>>,
}

#[derive(Clone)]
pub struct Heard {
    /// The request line and the headers, in lower case.
    pub head: String,
    pub body: Value,
    /// The client has closed a connection that was held open.
    pub closed: bool,
}

#[derive(Clone)]
pub struct Reply {
    bytes: String,
    holds: bool,
}

impl Reply {
    pub fn says(text: &str) -> Self {
        Self::stream().delta(json!({ "content": text })).done()
    }

    pub fn calls(tool: &str, arguments: Value) -> Self {
        let call = json!({ "index": 0, "id": "one", "function": { "name": tool, "arguments": arguments.to_string() } });
        Self::stream().delta(json!({ "tool_calls": [call] })).done()
    }

    pub fn status(status: u16, headers: &str, body: Value) -> Self {
        let bytes = format!(
            "HTTP/1.1 {status} X\r\nContent-Type: application/json\r\nConnection: close\r\n{headers}\r\n{body}"
        );
        Self { bytes, holds: false }
    }

    pub fn error(status: u16, message: &str) -> Self {
        Self::status(status, "", json!({ "error": { "message": message } }))
    }

    /// It is cut short, unless it is `done` or `held`.
    pub fn stream() -> Self {
        let head =
            "HTTP/1.1 200 OK\r\nContent-Type: text/event-stream\r\nConnection: close\r\n\r\n";
        Self { bytes: format!("{head}: waiting\n\n"), holds: false }
    }

    /// A stream that starts with this text.
    pub fn raw(text: &str) -> Self {
        Self { bytes: Self::stream().bytes.replace(": waiting\n\n", text), holds: false }
    }

    pub fn delta(self, delta: Value) -> Self {
        self.event(json!({ "choices": [{ "delta": delta, "finish_reason": null }] }))
    }

    pub fn event(self, data: impl std::fmt::Display) -> Self {
        Self { bytes: format!("{}data: {data}\r\n\r\n", self.bytes), ..self }
    }

    pub fn done(self) -> Self {
        self.event(json!({ "choices": [], "usage": {} })).event("[DONE]")
    }

    pub fn held(self) -> Self {
        Self { holds: true, ..self }
    }
}

impl Endpoint {
    /// One reply for each request. After the last, nothing listens.
    pub fn new(script: impl IntoIterator<Item = Reply>) -> Self {
        Self::behind(script, |stream| stream)
    }

    /// The same, with each connection passed through `wrap`.
    pub fn behind<S: Read + Write>(
        script: impl IntoIterator<Item = Reply>,
        wrap: impl Fn(TcpStream) -> S + Send + 'static,
    ) -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let url = format!("http://{}/v1", listener.local_addr().unwrap());
        let (script, heard): (Vec<_>, _) = (script.into_iter().collect(), Arc::default());
        let log = Arc::clone(&heard);
        thread::spawn(move || {
            for reply in &script {
                let stream = listener.accept().unwrap().0;
                stream.set_nodelay(true).unwrap();
                serve(wrap(stream), reply, &log);
            }
        });
        Self { url, heard }
    }

    pub fn heard(&self) -> Vec<Heard> {
        self.heard.lock().unwrap().clone()
    }

    pub fn body(&self, request: usize) -> Value {
        self.heard()[request].body.clone()
    }
}

fn serve(stream: impl Read + Write, reply: &Reply, log: &Mutex<Vec<Heard>>) {
    let mut reader = BufReader::new(stream);
    let lines = reader.by_ref().lines().map_while(Result::ok).take_while(|line| !line.is_empty());
    let head = lines.collect::<Vec<_>>().join("\n").to_lowercase();
    let length = head.lines().find_map(|line| line.strip_prefix("content-length: ")?.parse().ok());
    let body =
        serde_json::from_reader(reader.by_ref().take(length.unwrap_or(0))).unwrap_or_default();
    log.lock().unwrap().push(Heard { head, body, closed: false });
    // In pieces that split lines and characters.
    let size = 7.max(reply.bytes.len() / 2_000);
    reply.bytes.as_bytes().chunks(size).for_each(|piece| drop(reader.get_mut().write_all(piece)));
    if reply.holds {
        reader.read_to_end(&mut vec![]).ok();
        log.lock().unwrap().last_mut().unwrap().closed = true;
    }
}
