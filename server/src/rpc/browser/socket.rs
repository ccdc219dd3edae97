//! Joins a WebSocket, one JSON-RPC message to a text frame, to a language server of its own.

use std::sync::Arc;

use anyhow::Result;
use axum::extract::State;
use axum::extract::ws::{Message, WebSocket, WebSocketUpgrade};
use axum::response::Response;
use futures_util::stream::{SplitSink, SplitStream};
use futures_util::{SinkExt, StreamExt};
use tokio::io::{self, AsyncWriteExt, BufReader, DuplexStream};
use tokio::sync::Notify;

use crate::rpc::Setup;
use crate::rpc::framing::{frame, read_frame};
use crate::rpc::service::Service;

const PIPE_BYTES: usize = 64 << 10;

pub async fn upgrade(State(setup): State<Arc<Setup>>, request: WebSocketUpgrade) -> Response {
    request.on_upgrade(|socket| converse(socket, setup))
}

/// `exit` ends this conversation only: other tabs have theirs.
async fn converse(socket: WebSocket, setup: Arc<Setup>) {
    let (mut outgoing, incoming) = socket.split();
    let (requests, input) = io::duplex(PIPE_BYTES);
    let (output, replies) = io::duplex(PIPE_BYTES);
    let exit = Arc::new(Notify::new());
    let service = Service::new(setup).run(input, output, Arc::clone(&exit));
    tokio::select! {
        _ = async { tokio::join!(service, send_replies(replies, &mut outgoing)) } => {}
        _ = take_requests(incoming, requests) => {}
        () = exit.notified() => {}
    }
    // The browser may have gone already.
    outgoing.close().await.ok();
}

async fn take_requests(mut frames: SplitStream<WebSocket>, mut pipe: DuplexStream) -> Result<()> {
    while let Some(message) = frames.next().await {
        if let Message::Text(text) = message? {
            pipe.write_all(frame(&text).as_bytes()).await?;
        }
    }
    Ok(())
}

async fn send_replies(
    pipe: DuplexStream,
    frames: &mut SplitSink<WebSocket, Message>,
) -> Result<()> {
    let mut pipe = BufReader::new(pipe);
    while let Some(message) = read_frame(&mut pipe).await? {
        frames.send(Message::text(message)).await?;
    }
    Ok(())
}
