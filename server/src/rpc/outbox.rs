//! Notices on their way to one client, in the order in which they were posted.

use std::marker::PhantomData;

use futures_util::future::BoxFuture;
use serde_json::{Value, json};
use tokio::sync::mpsc::{UnboundedSender, unbounded_channel};
use tokio::sync::oneshot;
use tower_lsp::Client;
use tower_lsp::lsp_types::notification::Notification;

use super::protocol::Notice;

#[derive(Clone)]
pub struct Outbox {
    client: Client,
    queue: UnboundedSender<BoxFuture<'static, ()>>,
}

impl Outbox {
    pub fn to(client: Client) -> Self {
        let (queue, mut waiting) = unbounded_channel::<BoxFuture<()>>();
        tokio::spawn(async move {
            while let Some(delivery) = waiting.recv().await {
                delivery.await;
            }
        });
        Self { client, queue }
    }

    /// From any thread, without waiting. A client that has gone misses it.
    pub fn post<N: Notice>(&self, notice: N) {
        let (client, notice) = (self.client.clone(), json!(notice));
        let delivery = async move { client.send_notification::<OnTheWire<N>>(notice).await };
        self.queue.send(Box::pin(delivery)).ok();
    }

    /// So that a reply does not overtake the notices that led up to it.
    pub async fn delivered(&self) {
        let (reached, wait) = oneshot::channel::<()>();
        self.queue.send(Box::pin(async move { drop(reached) })).ok();
        wait.await.ok();
    }
}

struct OnTheWire<N>(PhantomData<N>);

impl<N: Notice> Notification for OnTheWire<N> {
    type Params = Value;
    const METHOD: &'static str = N::NAME;
}
