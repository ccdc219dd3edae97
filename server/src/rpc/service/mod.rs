//! One client's language server, on any stream of messages.
//!
//! tower-lsp routes them and keeps the protocol's state. Its own loop is not used: that ends at the
//! first message which it cannot read, and reads on after `exit`.

mod backend;
#[cfg(test)]
mod tests;

use std::future::ready;
use std::pin::pin;
use std::sync::Arc;
use std::time::Duration;

use futures_util::future::BoxFuture;
use futures_util::{FutureExt, Sink, SinkExt, Stream, StreamExt, stream};
use serde_json::to_string;
use tokio::sync::mpsc::{UnboundedReceiver, UnboundedSender, unbounded_channel};
use tokio::time::timeout;
use tower::{Service as _, ServiceExt};
use tower_lsp::jsonrpc::{Request, Response};
use tower_lsp::{Client, LspService, LspServiceBuilder};

use super::answers::Answer;
use super::connection::{Connection, Setup};
use super::message::Message;
use super::outbox::Outbox;
use super::protocol::{MethodVisitor, visit_methods};
use backend::Backend;

const CONCURRENT_REQUESTS: usize = 64;
/// How long running requests may take to finish once the client has left.
const GRACE: Duration = Duration::from_millis(500);

type Reply = BoxFuture<'static, Option<Response>>;

pub struct Service {
    /// Absent only while a method is being added.
    builder: Option<LspServiceBuilder<Backend>>,
}

pub enum Parting {
    Orderly,
    /// `exit` came with no `shutdown` before it.
    Abrupt,
}

impl Service {
    pub fn new(setup: Arc<Setup>) -> Self {
        let backend = |client: Client| Backend {
            connection: Arc::new(Connection::new(setup, Outbox::to(client.clone()))),
            client,
        };
        let mut service = Self { builder: Some(LspService::build(backend)) };
        visit_methods(&mut service);
        service
    }

    /// Returns soon after the client's `exit`, or the end of either stream.
    pub async fn run(
        self,
        incoming: impl Stream<Item = String>,
        outgoing: impl Sink<String>,
    ) -> Parting {
        let Some((service, socket)) = self.builder.map(LspServiceBuilder::finish) else {
            return Parting::Orderly;
        };
        let connection = Arc::clone(&service.inner().connection);
        let ((notices, responses), (replies, due)) = (socket.split(), unbounded_channel());
        let mut speaking = pin!(speak(notices, due, outgoing));
        let parting = tokio::select! {
            biased;
            parting = listen(incoming, service, responses, replies) => Some(parting),
            () = &mut speaking => None,
        };
        // Each stores what it has so far.
        connection.desk.stop_answers(None);
        let Some(parting) = parting else { return Parting::Orderly };
        timeout(GRACE, speaking).await.ok();
        parting
    }
}

impl MethodVisitor for Service {
    fn visit<M: Answer>(&mut self) {
        let builder = self.builder.take();
        self.builder = builder.map(|builder| builder.custom_method(M::NAME, Backend::answer::<M>));
    }
}

async fn listen(
    incoming: impl Stream<Item = String>,
    mut service: LspService<Backend>,
    mut responses: impl Sink<Response> + Unpin,
    replies: UnboundedSender<Reply>,
) -> Parting {
    let (mut messages, mut on_exit) = (pin!(incoming.map(Message::read)), Parting::Abrupt);
    while let Some(message) = messages.next().await {
        let reply = match message {
            Message::Refused(refusal) => ready(Some(refusal)).boxed(),
            Message::Response(response) => {
                responses.send(response).await.ok();
                continue;
            }
            Message::Request(request) if request.method() == "exit" => return on_exit,
            Message::Request(request) => {
                if request.method() == "shutdown" {
                    on_exit = Parting::Orderly;
                }
                // What changes the server's state is done before the next message is read.
                let is_prompt = request.id().is_none() || request.method() == "initialize";
                let Ok(service) = service.ready().await else { break };
                let reply = service.call(request).map(|reply| reply.ok().flatten());
                if is_prompt { ready(reply.await).boxed() } else { reply.boxed() }
            }
        };
        replies.send(reply).ok();
    }
    Parting::Orderly
}

/// Until the last reply. None overtakes the notices that led up to it.
async fn speak(
    mut notices: impl Stream<Item = Request> + Unpin,
    mut due: UnboundedReceiver<Reply>,
    outgoing: impl Sink<String>,
) {
    let due = stream::poll_fn(|context| due.poll_recv(context));
    let mut replies = due.buffer_unordered(CONCURRENT_REQUESTS).filter_map(ready);
    let mut outgoing = pin!(outgoing);
    loop {
        let message = tokio::select! {
            biased;
            Some(notice) = notices.next() => to_string(&notice).ok(),
            reply = replies.next() => reply.and_then(|reply| to_string(&reply).ok()),
        };
        let Some(message) = message else { return };
        if outgoing.send(message).await.is_err() {
            return;
        }
    }
}
