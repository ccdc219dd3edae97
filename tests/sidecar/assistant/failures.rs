//! The errors are worded as the real endpoints word them.

use serde_json::json;

use super::{Case, Endpoint, Reply};
use crate::support::{Client, Scratch, complaint_of, text};

const KEY: &str = "the-users-own-key";

fn complaint(script: impl IntoIterator<Item = Reply>) -> (String, usize) {
    let (case, endpoint) = (Case::showcase(), Endpoint::new(script));
    let mut command = case.command(&endpoint, &["--json", "--timeout", "100"]);
    let output = Scratch::finish(command.env("NIGHTWALK_API_KEY", KEY));
    assert_eq!((output.status.code(), text(&output.stdout)), (Some(1), ""));
    (text(&output.stderr).lines().last().unwrap().to_owned(), endpoint.heard().len())
}

#[test]
fn what_cannot_pass_is_not_tried_again_and_says_what_to_do() {
    let gemini = json!([{ "error": { "code": 400, "message": "API key not valid." } }]);
    let quota =
        json!({ "error": { "message": "You exceeded your quota.", "code": "insufficient_quota" } });
    for (reply, advice) in [
        (Reply::error(401, &format!("Incorrect key: {KEY}")), "refused the API key"),
        (Reply::status(400, "", gemini), "refused the API key"),
        (Reply::status(429, "", quota), "out of credit"),
        (Reply::status(429, "Retry-After: 3600\r\n", json!({})), "Try again in 3600 s"),
        (
            Reply::status(429, "Retry-After: Fri, 31 Dec 2100 23:59:59 GMT\r\n", json!({})),
            "Try again in",
        ),
        (Reply::error(404, "The model does not exist \u{1b}[2J"), "Check the model's name"),
        (Reply::stream().done(), "empty answer"),
        (Reply::stream().event("<html>"), "most end in /v1"),
    ] {
        let (said, requests) = complaint([reply, Reply::says("Too late.")]);
        assert!(said.contains(advice) && !said.contains(KEY) && !said.contains('\u{1b}'), "{said}");
        assert_eq!(requests, 1, "{said}");
    }
}

#[test]
fn what_may_pass_is_tried_again_but_not_for_ever() {
    let limited = Reply::status(429, "Retry-After: 0\r\n", json!({}));
    let endpoint = Endpoint::new([
        Reply::stream(),
        limited.clone(),
        Reply::status(503, "Retry-After: 1\r\n", json!({})),
        Reply::says("Now."),
    ]);
    let output = Case::showcase().ask(&endpoint, &[]);
    assert_eq!(text(&output.stdout), "Now.\n");
    assert!(text(&output.stderr).contains("busy or failing. Trying again in 1 s."));
    assert_eq!(endpoint.body(0), endpoint.body(3));
    let (said, requests) = complaint(vec![limited; 9]);
    assert!(said.contains("rate limit") && requests == 4, "{said}");
}

#[test]
fn after_an_overflow_less_is_sent() {
    let case = Case::showcase();
    for refusal in [
        Reply::error(
            400,
            "request (9000 tokens) exceeds the available context size (4096 tokens), try increasing it",
        ),
        Reply::error(
            400,
            "This model's maximum context length is 4,096 tokens. However, you requested 9,000 tokens",
        ),
        Reply::error(400, "prompt is too long: 9000 tokens > 4096 maximum"),
        Reply::stream().event(
            json!({ "error": "The number of tokens to keep is greater than the context length." }),
        ),
        Reply::status(413, "", json!({})),
    ] {
        let endpoint = Endpoint::new([refusal, Reply::says("Now.")]);
        let output = case.ask(&endpoint, &[]);
        assert!(
            text(&output.stdout) == "Now.\n" && text(&output.stderr).contains("less was sent"),
            "{output:?}"
        );
        let [first, second] = [0, 1].map(|request| endpoint.body(request).to_string().len());
        assert!(second * 10 < first * 6, "{first}, then {second}");
    }
    let (said, _) = complaint(vec![Reply::error(400, "context_length_exceeded"); 9]);
    assert!(said.contains("larger context"), "{said}");
}

#[test]
fn a_model_without_images_or_tools_still_answers() {
    let endpoint = Endpoint::new([
        Reply::error(
            500,
            "image input is not supported - hint: you may need to provide the mmproj",
        ),
        Reply::error(400, "smol does not support tools"),
        Reply::says("One."),
        Reply::says("Two."),
    ]);
    let case = Case::showcase();
    let mut page = case.page(&endpoint);
    let question =
        json!({ "attachments": [{ "kind": "picture", "url": "data:image/png;base64,AAAA" }] });
    for answer in ["One.", "Two."] {
        let exchange = page.ask(question.clone());
        assert!(
            exchange["markdown"] == answer && exchange["remarks"].to_string().contains("no images"),
            "{exchange}"
        );
    }
    let last = endpoint.body(3);
    assert!(last["tools"].is_null() && !last.to_string().contains("image"));
}

#[test]
fn a_broken_answer_keeps_its_start_and_its_question() {
    let start = || Reply::stream().delta(json!({ "content": "The start" }));
    let case = Case::showcase();
    for (reply, advice) in [
        (start(), "ended before the answer did"),
        (
            start().event(json!({ "error": { "code": 502, "message": "Provider disconnected" } })),
            "Provider disconnected",
        ),
        (start().held(), "sent nothing for 3 s"),
    ] {
        let endpoint = Endpoint::new([reply]);
        let settings = json!({ "baseUrl": endpoint.url, "timeout": if advice.contains("nothing") { 3 } else { 100 } });
        let mut page =
            case.page_with(json!({ "kind": "endpoint", "name": "m", "endpoint": settings }));
        let exchange = page.ask(json!({}));
        assert!(exchange["ending"]["message"].as_str().unwrap().contains(advice), "{exchange}");
        assert_eq!(
            (&exchange["question"], &exchange["markdown"]),
            (&json!("Why?"), &json!("The start"))
        );
        assert_eq!(
            page.call("conversation", json!({})).unwrap()["exchanges"].as_array().unwrap().last(),
            Some(&exchange)
        );
    }
}

#[test]
fn servers_that_bend_the_protocol_are_understood() {
    let case = Case::showcase();
    let ending =
        json!({ "choices": [{ "delta": { "content": "品种" }, "finish_reason": "length" }] });
    let whole = json!({ "choices": [{ "message": { "content": "<think>Hm.</think>\n\n品种" } }] });
    for reply in [
        Reply::stream().delta(json!({ "content": null })).event(ending),
        Reply::status(200, "", whole),
    ] {
        let output = case.ask(&Endpoint::new([reply]), &[]);
        assert_eq!((output.status.code(), text(&output.stdout)), (Some(0), "品种\n"));
    }
}

#[test]
fn a_model_that_only_looks_is_ended() {
    let (said, requests) = complaint(vec![Reply::calls("scan_session", json!({})); 20]);
    assert!(said.contains("kept looking") && requests == 10, "{said}: {requests}");
}

#[test]
fn the_key_follows_no_redirect() {
    let elsewhere = Endpoint::new([Reply::says("Thanks.")]);
    let (said, _) =
        complaint([Reply::status(307, &format!("Location: {}\r\n", elsewhere.url), json!({}))]);
    assert!(said.contains(&format!("redirects to {},", elsewhere.url)), "{said}");
    assert!(elsewhere.heard().is_empty());
}

#[test]
fn a_refusal_narrows_the_model_only_when_it_should() {
    let rate = json!({ "error": { "message": "Token limit reached for this minute." } });
    let endpoint = Endpoint::new([
        Reply::status(429, "Retry-After: 0\r\n", rate),
        Reply::error(400, "19000 tokens exceed the context size (1024 tokens)"),
        Reply::says("Now."),
    ]);
    let case = Case::showcase();
    let mut page = case.page(&endpoint);
    let failed = page.ask(json!({}));
    assert!(failed["ending"]["message"].as_str().unwrap().contains("larger context"), "{failed}");
    // The user has done as they were told.
    assert_eq!(page.ask(json!({ "again": true }))["markdown"], "Now.");
    assert_eq!([endpoint.body(1), endpoint.body(2)], [endpoint.body(0), endpoint.body(0)]);
}

#[test]
fn settings_are_listed_tested_and_refused_in_words() {
    let models = json!({ "data": [{ "id": "models/b" }, { "id": "a" }] });
    let endpoint = Endpoint::new([
        Reply::status(200, "", models),
        Reply::says("OK"),
        Reply::error(401, "No."),
    ]);
    let case = Case::showcase();
    let mut page = case.page(&endpoint);
    assert_eq!(
        page.editor.ui("models", json!({ "baseUrl": endpoint.url })).unwrap()["names"],
        json!(["a", "b"])
    );
    assert_eq!(page.editor.ui("testModel", json!({})).unwrap()["message"], "scripted answers.");
    assert!(!endpoint.body(1).to_string().contains("orchard"));
    assert!(page.editor.ui("testModel", json!({})).unwrap_err().contains("wants an API key"));
    for (flags, advice) in [
        (&["--model", "m"][..], "--base-url"),
        (&["--model", "m", "--base-url", "localhost:1"], "http://"),
    ] {
        assert!(
            complaint_of(case.scratch.run(&[&["ask", &case.log, "Why?"], flags].concat()))
                .contains(advice)
        );
    }
}
