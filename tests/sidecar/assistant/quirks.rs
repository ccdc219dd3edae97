//! Where the preset services depart from OpenAI's chat completions.

use serde_json::{Value, json};

use super::{Case, Endpoint, Reply};
use crate::support::{Client, column, items, text};

fn ending(reason: &str, content: &str) -> Reply {
    let choice = json!({ "delta": { "content": content }, "finish_reason": reason });
    Reply::stream().event(json!({ "choices": [choice] })).done()
}

/// The messages that follow the question in the second request.
fn after(first: Reply) -> Vec<Value> {
    let endpoint = Endpoint::new([first.done(), Reply::says("So.")]);
    assert_eq!(text(&Case::showcase().ask(&endpoint, &[]).stdout), "So.\n");
    items(&endpoint.body(1)["messages"])[2..].to_vec()
}

fn call(arguments: Value) -> Value {
    let function = json!({ "name": "read_step", "arguments": arguments });
    json!({ "tool_calls": [{ "index": 0, "id": "", "function": function }] })
}

#[test]
fn a_thought_that_came_in_parts_goes_back_whole_with_its_signature() {
    let parts = [
        json!({ "type": "reasoning.text", "index": 0, "text": "Let ", "signature": "" }),
        json!({ "type": "reasoning.text", "index": 0, "text": "me see." }),
        json!({ "type": "reasoning.text", "index": 0, "signature": "signed" }),
        json!({ "type": "reasoning.encrypted", "index": 0, "data": "a" }),
        json!({ "type": "reasoning.encrypted", "index": 0, "data": "b" }),
    ];
    let add = |reply: Reply, part| reply.delta(json!({ "reasoning_details": [part] }));
    let messages = after(parts.iter().fold(Reply::stream(), add).delta(call("{}".into())));
    let whole = json!({ "type": "reasoning.text", "index": 0, "text": "Let me see.", "signature": "signed" });
    assert_eq!(messages[0]["reasoning_details"], json!([whole, parts[3], parts[4]]));
}

#[test]
fn calls_that_share_a_number_stay_apart_and_arguments_may_be_an_object() {
    let both =
        Reply::stream().delta(call(r#"{"step":1}"#.into())).delta(call(json!({ "step": 24 })));
    let messages = after(both);
    assert_eq!(column(&messages[0]["tool_calls"], "id"), ["call_1", "call_2"]);
    assert!(messages[2]["content"].as_str().unwrap().contains("ValueError"));
}

#[test]
fn broken_arguments_are_refused_and_not_sent_back() {
    let messages = after(Reply::stream().delta(call("{".into())));
    assert_eq!(messages[0]["tool_calls"][0]["function"]["arguments"], "{}");
    assert!(messages[1]["content"].as_str().unwrap().contains("Bad arguments"));
}

#[test]
fn an_endpoint_that_gives_up_in_mid_stream_is_asked_again_or_reported() {
    let case = Case::showcase();
    let overloaded = json!({ "error": { "type": "overloaded_error", "message": "Overloaded" } });
    for first in [Reply::stream().event(overloaded), ending("insufficient_system_resource", "")] {
        let output = case.ask(&Endpoint::new([first, Reply::says("Now.")]), &[]);
        assert_eq!(text(&output.stdout), "Now.\n", "{output:?}");
    }
    let output = case.ask(&Endpoint::new([ending("error", "Half")]), &[]);
    assert_eq!((output.status.code(), text(&output.stdout)), (Some(1), "Half\n"));
}

#[test]
fn a_wait_or_a_lack_of_credit_is_found_in_the_body() {
    let case = Case::showcase();
    let quota = json!([{ "error": { "code": 429, "details": [{}, { "retryDelay": "99.2s" }] } }]);
    for (refusal, advice) in [
        (Reply::status(429, "", quota), "Try again in 100 s"),
        (Reply::error(400, "Your credit balance is too low to access the API."), "out of credit"),
    ] {
        let output = case.ask(&Endpoint::new([refusal]), &[]);
        assert!(text(&output.stderr).contains(advice), "{output:?}");
    }
}

#[test]
fn a_models_name_is_not_taken_for_what_it_lacks() {
    let refusal = Reply::error(400, "library/llama3.2-vision:latest does not support tools");
    let (case, endpoint) = (Case::showcase(), Endpoint::new([refusal, Reply::says("So.")]));
    let settings = json!({ "baseUrl": endpoint.url });
    let mut page = case
        .page_with(json!({ "kind": "endpoint", "name": "llama3.2-vision", "endpoint": settings }));
    page.ask(
        json!({ "attachments": [{ "kind": "picture", "url": "data:image/png;base64,AAAA" }] }),
    );
    let second = endpoint.body(1);
    assert!(second["tools"].is_null() && second.to_string().contains("image_url"));
}

#[test]
fn a_byte_order_mark_and_half_a_character_cost_no_answer() {
    let reply = Reply::raw("\u{feff}").event(r#"{"choices":[{"delta":{"content":"So \ud83d"}}]}"#);
    let output = Case::showcase().ask(&Endpoint::new([reply.done()]), &[]);
    assert_eq!(text(&output.stdout), "So \u{fffd}\n", "{output:?}");
}

#[test]
fn a_wrong_route_that_is_refused_with_200_is_no_empty_list_of_models() {
    let refusal = Reply::status(200, "", json!({ "error": "Unexpected endpoint or method." }));
    let (case, endpoint) = (Case::showcase(), Endpoint::new([refusal]));
    let listed = case.page(&endpoint).editor.ui("models", json!({ "baseUrl": endpoint.url }));
    assert!(listed.unwrap_err().contains("most end in /v1"));
}
