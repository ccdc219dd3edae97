//! Joins a WebSocket, one JSON-RPC message to a text frame, to a language server of its own.

use std::future::ready;
use std::sync::Arc;

use axum::extract::State;
use axum::extract::ws::{Message, WebSocket, WebSocketUpgrade};
use axum::response::Response;
use futures_util::{SinkExt, StreamExt};

use crate::rpc::Setup;
use crate::rpc::service::Service;

pub async fn upgrade(State(setup): State<Arc<Setup>>, request: WebSocketUpgrade) -> Response {
    request.on_upgrade(|socket| converse(socket, setup))
}

/// `exit` ends this conversation only: other tabs have theirs.
async fn converse(socket: WebSocket, setup: Arc<Setup>) {
    let (mut frames_out, frames_in) = socket.split();
    let incoming = frames_in.take_while(|frame| ready(frame.is_ok())).filter_map(|frame| {
        ready(if let Ok(Message::Text(text)) = frame { Some(text.to_string()) } else { None })
    });
    let as_frame = |text: String| ready(Ok::<_, axum::Error>(Message::text(text)));
    Service::new(setup).run(incoming, (&mut frames_out).with(as_frame)).await;
    // The browser may have gone already.
    frames_out.close().await.ok();
}
