//! A conversation with a real model in llama-server. `make test-model` runs it.

use std::env;
use std::net::TcpListener;
use std::process::Stdio;

use serde_json::json;

use super::Case;
use crate::support::{Client, Running, eventually};

#[test]
#[ignore = "needs llama-server and a model: run `make test-model`"]
fn a_real_model_answers_within_a_context_that_is_too_small() {
    let case = Case::showcase();
    let port = TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap().port().to_string();
    let mut server = case.scratch.command_of(&env::var("LLAMA_SERVER").unwrap());
    server.args(["-m", &env::var("GGUF").unwrap(), "--host", "127.0.0.1", "--port", &port]);
    server.args(
        "-c 2048 -n 48 -np 1 --temp 0 --offline --no-webui --alias small --api-key the-right-key"
            .split(' '),
    );
    let _server = Running(server.stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap());
    let endpoint = |key| json!({ "baseUrl": format!("http://127.0.0.1:{port}/v1"), "key": key });
    let model = |key| json!({ "kind": "endpoint", "name": "small", "endpoint": endpoint(key) });

    let mut page = case.page_with(model("the-right-key"));
    eventually(|| page.editor.ui("testModel", json!({})).ok());
    assert_eq!(
        page.editor.ui("models", endpoint("the-right-key")).unwrap()["names"],
        json!(["small"])
    );
    let refusal =
        page.editor.ui("testModel", json!({ "model": model("the-wrong-key") })).unwrap_err();
    assert!(refusal.contains("refused the API key"), "{refusal}");

    let picture = json!([{ "kind": "picture", "url": "data:image/png;base64,AAAA" }]);
    let first = page.ask(json!({ "text": "Explain this session.", "attachments": picture }));
    let second = page.ask(json!({ "text": "Why did the tests fail?" }));
    for exchange in [&first, &second] {
        println!("{}\n{}\n{}\n", exchange["question"], exchange["markdown"], exchange["remarks"]);
        assert!(
            exchange["ending"]["kind"] == "complete" && exchange["markdown"] != "",
            "{exchange}"
        );
    }
    let remarks = first["remarks"].to_string();
    assert!(remarks.contains("no images") && remarks.contains("less was sent"), "{remarks}");
}
