use serde_json::{Value, json};
use tungstenite::ClientRequestBuilder;

use crate::support::{Client, Scratch, Server, complaint_of};

/// With a bundle of its own, which a debug build serves.
fn serve(scratch: &Scratch) -> (Server, String) {
    scratch.write("dist/index.html", "<title>Nightwalk</title>");
    scratch.write("dist/app.js", "start()");
    let mut command = scratch.command(&["serve", "--no-open"]);
    let server = Server::of(command.env("NIGHTWALK_WEB_DIR", scratch.path("dist")));
    let host = format!("Host: 127.0.0.1:{}", server.port);
    (server, host)
}

fn status(response: &str) -> &str {
    response.split(' ').nth(1).unwrap()
}

fn header<'a>(response: &'a str, name: &str) -> &'a str {
    response.lines().find_map(|line| line.strip_prefix(name)?.strip_prefix(": ")).unwrap()
}

#[test]
fn every_route_refuses_a_foreign_host_a_foreign_origin_and_a_missing_token() {
    let scratch = Scratch::new();
    let (server, host) = serve(&scratch);
    let Server { port, token, .. } = &server;
    let query = format!("?token={token}");
    let cases: [(&str, &[&str]); 11] = [
        ("", &[&host]),
        ("?token=", &[&host]),
        (&query[..query.len() - 1], &[&host]),
        ("", &[&host, &format!("Cookie: nightwalk-{port}=guess; nightwalk-1={token}")]),
        (&query, &[]),
        (&query, &[&format!("Host: other.example:{port}")]),
        (&query, &[&format!("Host: 127.0.0.1.other.example:{port}")]),
        (&query, &["Host: 127.0.0.1"]),
        (&query, &[&host, "Origin: https://other.example"]),
        (&query, &[&host, "Origin: http://127.0.0.1:1"]),
        (&query, &[&host, "Origin: null"]),
    ];
    for route in ["/", "/app.js", "/rpc", "/nothing"] {
        for method in ["GET", "POST", "OPTIONS"] {
            for (query, headers) in cases {
                let response = server.http(method, &format!("{route}{query}"), headers);
                assert_eq!(status(&response), "403", "{method} {route}{query} {headers:?}");
                assert!(!response.contains(token) && !response.contains("access-control"));
            }
        }
    }
}

#[test]
fn the_token_earns_a_cookie_that_serves_the_bundle() {
    let scratch = Scratch::new();
    let (server, host) = serve(&scratch);
    let page = server.http("GET", &format!("/?token={}", server.token), &[&host]);
    assert_eq!((status(&page), header(&page, "content-type")), ("200", "text/html"));
    assert!(header(&page, "content-security-policy").starts_with("default-src 'none';"));
    assert!(!page.contains("access-control"));
    let (cookie, attributes) = header(&page, "set-cookie").split_once("; ").unwrap();
    assert_eq!(attributes, "HttpOnly; SameSite=Strict; Path=/");

    let cookies = format!("Cookie: other=é; {cookie}");
    let localhost = format!("Host: localhost:{}", server.port);
    let script = server.http("GET", "/app.js", &[&localhost, &cookies]);
    assert_eq!((status(&script), header(&script, "content-type")), ("200", "text/javascript"));
    let secret = scratch.write("secret.txt", "secret");
    for target in ["/nothing.js", "/../secret.txt", "/%2e%2e/secret.txt", &format!("/{secret}")] {
        assert_eq!(status(&server.http("GET", target, &[&host, &cookies])), "404", "{target}");
    }
}

#[test]
fn the_socket_takes_the_cookie_from_its_own_origin_only() {
    let scratch = Scratch::new();
    let (server, _) = serve(&scratch);
    let Server { port, token, .. } = &server;
    let connects = |origin: String| {
        let request =
            ClientRequestBuilder::new(format!("ws://127.0.0.1:{port}/rpc").parse().unwrap())
                .with_header("Cookie", format!("nightwalk-{port}={token}"))
                .with_header("Origin", origin);
        tungstenite::client(request, server.connect()).is_ok()
    };
    assert!(connects(format!("http://127.0.0.1:{port}")));
    assert!(!connects("http://127.0.0.1:1".into()));
}

#[test]
fn each_socket_has_replays_and_an_end_of_its_own() {
    let scratch = Scratch::new();
    let server = Server::start(&scratch, &["map", &scratch.repository("苹果", &["树.md"])]);
    let (mut first, mut second) = (server.socket(), server.socket());
    let header = first.ui("open", server.source().unwrap()).unwrap();
    assert_eq!(first.map(&header)[0]["path"], "树.md");
    assert_eq!(
        second.file("readFile", &header, "树.md").unwrap_err(),
        "This replay is no longer open."
    );
    first.notify("exit", Value::Null);
    assert!(first.read().unwrap().is_close());
    assert!(second.request("nightwalk/sessions", json!({})).is_ok());
}

#[test]
fn the_launch_url_names_what_to_open() {
    let scratch = Scratch::new();
    let source = |arguments: &[&str]| Server::start(&scratch, arguments).source();
    let demo = Some(json!({ "kind": "demo" }));
    assert_eq!(source(&[]), demo);
    scratch.recording("claude/bugfix");
    assert_eq!((source(&[]), source(&["serve"]), source(&["demo"])), (None, None, demo));

    let repo = scratch.repository("a #1 & 100%", &[]);
    assert_eq!(
        source(&["map", "home/../a #1 & 100%/"]),
        Some(json!({ "kind": "map", "repo": repo }))
    );
    let log = scratch.log_of_reads("log.jsonl", "/gone", &["a.rs"]);
    assert_eq!(
        source(&["open", "log.jsonl", "--repo", "a #1 & 100%", "--session", "log"]),
        Some(json!({ "kind": "log", "path": log, "repo": repo, "session": "log" }))
    );
}

#[test]
fn each_launch_has_its_own_token_and_a_busy_port_is_named() {
    let scratch = Scratch::new();
    let [first, second] = [(); 2].map(|()| Server::start(&scratch, &["demo"]));
    assert_ne!(first.token, second.token);
    let port = first.port.to_string();
    let complaint = complaint_of(scratch.run(&["serve", "--no-open", "--port", &port]));
    assert!(complaint.contains(&format!("port {port}: address in use")), "{complaint}");
}

#[test]
#[cfg(target_os = "linux")]
fn the_browser_is_started_on_the_launch_url() {
    use std::fs;
    use std::os::unix::fs::PermissionsExt;

    let scratch = Scratch::new();
    let launcher = scratch.write("bin/xdg-open", "#!/bin/sh\necho \"$1\" > opened\n");
    fs::set_permissions(launcher, PermissionsExt::from_mode(0o755)).unwrap();
    let server = Server::of(scratch.command(&["demo"]).env("PATH", scratch.path("bin")));
    let read = || fs::read_to_string(scratch.path("opened")).ok().filter(|url| url.ends_with('\n'));
    assert_eq!(crate::support::eventually(read).trim_end(), server.url);
}
