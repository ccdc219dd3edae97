//! The guards that no shipped method can set off at will, tried with methods made for it.

use std::sync::mpsc;

use clap::Parser;
use parking_lot::Mutex;
use serde_json::{Value, json};
use tokio::sync::Notify;

use super::*;
use crate::library::{Library, LogFolders};
use crate::rpc::protocol::Method;

macro_rules! test_method {
    ($method:ident) => {
        enum $method {}

        impl Method for $method {
            const NAME: &'static str = stringify!($method);
            type Params = Vec<u32>;
            type Reply = ();
        }
    };
}

test_method!(Panic);
test_method!(Block);

impl Answer for Panic {
    fn answer(_: &Connection, _: Vec<u32>) -> anyhow::Result<()> {
        panic!("on purpose")
    }
}

/// One for each `Block` that is waiting. Dropping it lets that go on.
static GATES: Mutex<Vec<mpsc::Sender<()>>> = Mutex::new(vec![]);
static RETRACTED: Notify = Notify::const_new();

impl Answer for Block {
    fn answer(_: &Connection, _: Vec<u32>) -> anyhow::Result<()> {
        let (gate, wait) = mpsc::channel();
        GATES.lock().push(gate);
        wait.recv().ok();
        Ok(())
    }

    fn retract(_: &Connection, (): ()) {
        RETRACTED.notify_one();
    }
}

struct Client(UnboundedSender<String>, UnboundedReceiver<String>);

impl Client {
    async fn connect() -> Self {
        #[derive(Parser)]
        struct Flags {
            #[command(flatten)]
            folders: LogFolders,
        }

        let library = Library::new(Flags::parse_from([""]).folders);
        let mut service = Service::new(Arc::new(Setup { library: Arc::new(library), model: None }));
        service.visit::<Panic>();
        service.visit::<Block>();
        let ((requests, mut incoming), (outgoing, replies)) =
            (unbounded_channel(), unbounded_channel());
        let incoming = stream::poll_fn(move |context| incoming.poll_recv(context));
        let outgoing = futures_util::sink::unfold((), move |(), text| ready(outgoing.send(text)));
        tokio::spawn(service.run(incoming, outgoing));
        let mut client = Self(requests, replies);
        client.send(json!({ "id": 0, "method": "initialize", "params": { "capabilities": {} } }));
        client.receive().await;
        client
    }

    fn send(&mut self, mut message: Value) {
        message["jsonrpc"] = "2.0".into();
        self.0.send(message.to_string()).unwrap();
    }

    async fn receive(&mut self) -> Value {
        serde_json::from_str(&self.1.recv().await.unwrap()).unwrap()
    }

    async fn assert_answers(&mut self) {
        self.send(json!({ "id": 99, "method": "nightwalk/ui/close", "params": { "replay": 1 } }));
        assert_eq!(self.receive().await, json!({ "jsonrpc": "2.0", "id": 99, "result": null }));
    }
}

#[tokio::test]
async fn a_panic_costs_one_request() {
    let mut client = Client::connect().await;
    client.send(json!({ "id": 1, "method": "Panic", "params": [] }));
    let reply = client.receive().await;
    assert_eq!((&reply["id"], &reply["error"]["code"]), (&json!(1), &json!(-32603)));
    client.assert_answers().await;
}

#[tokio::test]
async fn blocked_requests_hold_up_neither_others_nor_their_cancellation() {
    let mut client = Client::connect().await;
    for id in 1..=8 {
        client.send(json!({ "id": id, "method": "Block", "params": [] }));
    }
    client.assert_answers().await;
    client.send(json!({ "method": "$/cancelRequest", "params": { "id": 3 } }));
    let reply = client.receive().await;
    assert_eq!((&reply["id"], &reply["error"]["code"]), (&json!(3), &json!(-32800)));

    while GATES.lock().len() < 8 {
        tokio::task::yield_now().await;
    }
    GATES.lock().clear();
    RETRACTED.notified().await;
    for _ in 0..7 {
        assert_eq!(client.receive().await.get("result"), Some(&Value::Null));
    }
}
