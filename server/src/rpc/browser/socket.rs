//! Joins a WebSocket, one JSON-RPC message to a text frame, to a language server of its own.

use std::sync::Arc;

use anyhow::{Context, Result};
use axum::extract::State;
use axum::extract::ws::{Message, WebSocket, WebSocketUpgrade};
use axum::response::Response;
use futures_util::stream::{SplitSink, SplitStream};
use futures_util::{SinkExt, StreamExt};
use tokio::io::{self, AsyncBufReadExt, AsyncReadExt, AsyncWriteExt, BufReader, DuplexStream};
use tokio::sync::Notify;

use crate::library::Library;
use crate::rpc::service::Service;

const PIPE_BYTES: usize = 64 << 10;

pub async fn upgrade(State(library): State<Arc<Library>>, request: WebSocketUpgrade) -> Response {
    request.on_upgrade(|socket| converse(socket, library))
}

/// `exit` ends this conversation only: other tabs have theirs.
async fn converse(socket: WebSocket, library: Arc<Library>) {
    let (mut outgoing, incoming) = socket.split();
    let (requests, input) = io::duplex(PIPE_BYTES);
    let (output, replies) = io::duplex(PIPE_BYTES);
    let exit = Arc::new(Notify::new());
    let service = Service::new(library).run(input, output, Arc::clone(&exit));
    tokio::select! {
        _ = async { tokio::join!(service, send_replies(replies, &mut outgoing)) } => {}
        _ = take_requests(incoming, requests) => {}
        () = exit.notified() => {}
    }
    // The browser may have gone already.
    outgoing.close().await.ok();
}

async fn take_requests(mut frames: SplitStream<WebSocket>, mut pipe: DuplexStream) -> Result<()> {
    while let Some(frame) = frames.next().await {
        if let Message::Text(text) = frame? {
            let message = format!("Content-Length: {}\r\n\r\n{text}", text.len());
            pipe.write_all(message.as_bytes()).await?;
        }
    }
    Ok(())
}

async fn send_replies(
    pipe: DuplexStream,
    frames: &mut SplitSink<WebSocket, Message>,
) -> Result<()> {
    let mut pipe = BufReader::new(pipe);
    let mut head = String::new();
    // tower-lsp writes this one header, then an empty line.
    while pipe.read_line(&mut head).await? > 0 {
        pipe.read_line(&mut head).await?;
        let length = head.trim_end().strip_prefix("Content-Length: ").context("no length")?;
        let mut body = vec![0; length.parse()?];
        pipe.read_exact(&mut body).await?;
        frames.send(Message::text(String::from_utf8(body)?)).await?;
        head.clear();
    }
    Ok(())
}
