//! What a model answers. A NUL stands where the stream is cut.

use std::net::SocketAddr;
use std::sync::{Arc, LazyLock};

use axum::body::{Body, Bytes};
use parking_lot::{Mutex, RwLock};
use tokio::runtime::Runtime;

use super::seeds::fixtures;
use crate::assistant::Topic;
use crate::assistant::model::{Chat, Model, Piece};
use crate::assistant::reply::{self, Stream, Targets, Thoughts};
use crate::library::{Library, LogFolders};
use crate::replay::{Replay, Trust};
use crate::rpc::protocol::{Button, Endpoint, ReplaySource};

static TOPIC: LazyLock<Topic> = LazyLock::new(|| {
    let source = ReplaySource::Map { repo: fixtures().join("orchard").display().to_string() };
    let trust = Trust { library: &Library::new(LogFolders::default()), workspace: vec![] };
    Topic::new(Arc::new(RwLock::new(Replay::open(&source, &trust).unwrap())), &trust)
});

pub fn reply(input: &[u8]) {
    let sight = TOPIC.sight();
    let targets = Targets::new(&sight);
    let (mut thoughts, mut stream) = (Thoughts::default(), Stream::default());
    let (mut so_far, mut shown) = (String::new(), Vec::new());
    for part in String::from_utf8_lossy(input).splitn(8, '\0') {
        for piece in thoughts.sort(Piece::Text(part.to_owned())) {
            let Piece::Text(text) = piece else { continue };
            so_far += &text;
            let (kept, blocks) = stream.advance(&so_far, &targets);
            shown.splice(kept as usize.., blocks);
        }
    }
    let blocks = reply::parse(&so_far, &targets);
    for button in reply::buttons(&blocks) {
        if let Button::Create { path } = button {
            reply::code_for(&blocks, path);
        }
    }
    reply::without_buttons(&so_far);
}

/// The real client, against a server on loopback that answers with the input.
pub fn events(input: &[u8]) {
    static ANSWER: Mutex<Vec<Bytes>> = Mutex::new(Vec::new());
    static CLIENT: LazyLock<(Runtime, Model)> = LazyLock::new(|| {
        let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build().unwrap();
        let address = runtime.block_on(serve(&ANSWER));
        let endpoint = serde_json::json!({ "baseUrl": format!("http://{address}") });
        let endpoint: Endpoint = serde_json::from_value(endpoint).unwrap();
        (runtime, Model::at(&endpoint, "model", None).unwrap())
    });

    *ANSWER.lock() = input.splitn(8, |byte| *byte == 0).map(Bytes::copy_from_slice).collect();
    let (runtime, model) = &*CLIENT;
    let chat = Chat { messages: vec![], tools: vec![] };
    if let Err(trouble) = runtime.block_on(model.stream(&chat, &mut |_| Ok(()))) {
        trouble.advice();
        model.adapt(&trouble, &chat);
    }
}

async fn serve(answer: &'static Mutex<Vec<Bytes>>) -> SocketAddr {
    let listener = tokio::net::TcpListener::bind("127.0.0.1:0").await.unwrap();
    let address = listener.local_addr().unwrap();
    let app = axum::Router::new().fallback(async || {
        let chunks = answer.lock().clone().into_iter().map(std::io::Result::Ok);
        Body::from_stream(futures_util::stream::iter(chunks))
    });
    tokio::spawn(axum::serve(listener, app).into_future());
    address
}
