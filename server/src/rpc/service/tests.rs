//! The guards that no shipped method can set off at will, tried with methods made for it.

use std::sync::mpsc;

use clap::Parser;
use parking_lot::Mutex;
use serde_json::{Value, json};
use tokio::io::{self, AsyncWriteExt, BufReader, DuplexStream};

use super::*;
use crate::library::{Library, LogFolders};
use crate::rpc::framing::{frame, read_frame};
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

struct Client(BufReader<DuplexStream>);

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
        let (near, far) = io::duplex(1 << 16);
        let (input, output) = io::split(far);
        tokio::spawn(service.run(input, output, Arc::default()));
        let mut client = Self(BufReader::new(near));
        client
            .send(json!({ "id": 0, "method": "initialize", "params": { "capabilities": {} } }))
            .await;
        client.receive().await;
        client
    }

    async fn send(&mut self, mut message: Value) {
        message["jsonrpc"] = "2.0".into();
        self.0.write_all(frame(&message.to_string()).as_bytes()).await.unwrap();
    }

    async fn receive(&mut self) -> Value {
        serde_json::from_str(&read_frame(&mut self.0).await.unwrap().unwrap()).unwrap()
    }

    async fn assert_answers(&mut self) {
        self.send(json!({ "id": 99, "method": "nightwalk/ui/close", "params": { "replay": 1 } }))
            .await;
        assert_eq!(self.receive().await, json!({ "jsonrpc": "2.0", "id": 99, "result": null }));
    }
}

#[tokio::test]
async fn a_panic_costs_one_request() {
    let mut client = Client::connect().await;
    client.send(json!({ "id": 1, "method": "Panic", "params": [] })).await;
    let reply = client.receive().await;
    assert_eq!((&reply["id"], &reply["error"]["code"]), (&json!(1), &json!(-32603)));
    client.assert_answers().await;
}

#[tokio::test]
async fn blocked_requests_hold_up_neither_others_nor_their_cancellation() {
    let mut client = Client::connect().await;
    for id in 1..=8 {
        client.send(json!({ "id": id, "method": "Block", "params": [] })).await;
    }
    client.assert_answers().await;
    client.send(json!({ "method": "$/cancelRequest", "params": { "id": 3 } })).await;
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
