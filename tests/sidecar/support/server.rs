use std::io::{BufRead, BufReader, Read, Write};
use std::net::{Ipv4Addr, TcpStream};
use std::process::{Command, Stdio};

use percent_encoding::percent_decode_str;
use serde_json::Value;
use tungstenite::{Message, WebSocket};

use super::{Client, PATIENCE, Rpc, Running, Scratch};

pub type Socket = WebSocket<TcpStream>;

/// A verb that serves a browser.
pub struct Server {
    _process: Running,
    pub url: String,
    pub port: u16,
    pub token: String,
}

impl Server {
    pub fn start(scratch: &Scratch, arguments: &[&str]) -> Self {
        Self::of(scratch.command(arguments).arg("--no-open"))
    }

    pub fn of(command: &mut Command) -> Self {
        let mut process =
            Running(command.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap());
        let url = BufReader::new(process.0.stdout.take().unwrap()).lines().next().unwrap().unwrap();
        let address = url.strip_prefix("http://127.0.0.1:").unwrap().split('#').next().unwrap();
        let (port, token) = address.split_once("/?token=").unwrap();
        Self { _process: process, port: port.parse().unwrap(), token: token.to_owned(), url }
    }

    /// The replay that the launch URL names.
    pub fn source(&self) -> Option<Value> {
        let (_, source) = self.url.split_once("#source=")?;
        Some(serde_json::from_str(&percent_decode_str(source).decode_utf8().unwrap()).unwrap())
    }

    /// The whole response to a request with exactly these header lines.
    pub fn http(&self, method: &str, target: &str, headers: &[&str]) -> String {
        let mut stream = self.connect();
        let headers: String = headers.iter().map(|line| format!("{line}\r\n")).collect();
        let request = format!("{method} {target} HTTP/1.1\r\n{headers}Connection: close\r\n\r\n");
        stream.write_all(request.as_bytes()).unwrap();
        let mut response = String::new();
        stream.read_to_string(&mut response).unwrap();
        response
    }

    /// Initialized.
    pub fn socket(&self) -> Socket {
        let url = format!("ws://127.0.0.1:{}/rpc?token={}", self.port, self.token);
        let (mut socket, _) = tungstenite::client(url, self.connect()).unwrap();
        socket.initialize(&[]);
        socket
    }

    pub fn connect(&self) -> TcpStream {
        let stream = TcpStream::connect((Ipv4Addr::LOCALHOST, self.port)).unwrap();
        stream.set_read_timeout(Some(PATIENCE)).unwrap();
        stream
    }
}

impl Rpc for Socket {
    fn send(&mut self, message: &Value) {
        WebSocket::send(self, Message::text(message.to_string())).unwrap();
    }

    fn receive(&mut self) -> Value {
        serde_json::from_str(self.read().unwrap().to_text().unwrap()).unwrap()
    }
}
