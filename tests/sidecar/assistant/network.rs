//! Certificates and proxies. Every name here is one of loopback.

use std::fs;
use std::io::{BufRead, BufReader, Write};
use std::net::TcpStream;
use std::process::Output;
use std::sync::{Arc, mpsc};

use rustls::crypto::aws_lc_rs::default_provider;
use rustls::pki_types::pem::PemObject;
use rustls::pki_types::{CertificateDer, PrivateKeyDer};
use rustls::{ServerConfig, ServerConnection, StreamOwned};
use serde_json::json;

use super::{Case, Endpoint, Reply};
use crate::support::{Client, Editor, Scratch, fixtures, text};

const KEY: &str = "the-users-own-key";

/// As `localhost` and `model.localhost`, by the word of `tls/authority.pem`.
fn secured(stream: TcpStream) -> StreamOwned<ServerConnection, TcpStream> {
    let folder = fixtures().join("tls");
    let certificate = CertificateDer::from_pem_file(folder.join("localhost.pem")).unwrap();
    let key = PrivateKeyDer::try_from(fs::read(folder.join("localhost.der")).unwrap()).unwrap();
    let config = ServerConfig::builder_with_provider(Arc::new(default_provider()))
        .with_safe_default_protocol_versions()
        .unwrap()
        .with_no_client_auth()
        .with_single_cert(vec![certificate], key);
    StreamOwned::new(ServerConnection::new(Arc::new(config.unwrap())).unwrap(), stream)
}

fn ask(case: &Case, url: &str, variables: &[(&str, &str)]) -> Output {
    let mut command =
        case.scratch.command(&["ask", &case.log, "Why?", "--model", "m", "--base-url", url]);
    Scratch::finish(command.env("NIGHTWALK_API_KEY", KEY).envs(variables.iter().copied()))
}

fn authority() -> String {
    fixtures().join("tls/authority.pem").to_str().unwrap().to_owned()
}

/// Elsewhere the system keeps its certificates in a store that a test must leave alone.
#[test]
#[cfg_attr(not(target_os = "linux"), ignore = "only Linux reads SSL_CERT_FILE")]
fn only_a_certificate_that_the_system_trusts_is_accepted() {
    let (case, endpoint) =
        (Case::showcase(), Endpoint::behind(vec![Reply::says("So."); 2], secured));
    let url = endpoint.url.replace("http://127.0.0.1", "https://localhost");
    let refused = ask(&case, &url, &[]);
    assert!(text(&refused.stderr).contains("Add its certificate"), "{refused:?}");
    let trusted = ask(&case, &url, &[("SSL_CERT_FILE", &authority())]);
    assert_eq!(text(&trusted.stdout), "So.\n", "{trusted:?}");
    let keys: Vec<_> = endpoint.heard().iter().map(|heard| heard.head.contains(KEY)).collect();
    assert_eq!(keys, [false, true]);
}

#[test]
#[cfg_attr(not(target_os = "linux"), ignore = "only Linux reads SSL_CERT_FILE")]
fn an_https_proxy_is_a_tunnel_that_never_sees_the_key() {
    let (asked, heads) = mpsc::channel();
    let proxy = Endpoint::behind([Reply::says("Far.")], move |mut stream| {
        let lines = BufReader::new(&stream).lines().map(Result::unwrap);
        let head: Vec<_> = lines.take_while(|line| !line.is_empty()).collect();
        asked.send(head.join("\n").to_lowercase()).unwrap();
        stream.write_all(b"HTTP/1.1 200 OK\r\n\r\n").unwrap();
        secured(stream)
    });
    let address = proxy.url.trim_end_matches("/v1").replace("://", "://me:pw@");
    let variables = [("HTTPS_PROXY", &*address), ("SSL_CERT_FILE", &authority())];
    let port = address.rsplit(':').next().unwrap();
    let output = ask(&Case::showcase(), &format!("https://model.localhost:{port}/v1"), &variables);
    assert_eq!(text(&output.stdout), "Far.\n", "{output:?}");
    let head = heads.recv().unwrap();
    assert!(head.starts_with("connect model.localhost:") && head.contains("proxy-authorization"));
    assert!(!head.contains(KEY) && proxy.heard()[0].head.contains(KEY));
}

#[test]
fn a_proxy_carries_all_but_what_is_meant_for_this_computer() {
    let case = Case::showcase();
    let (proxy, local) =
        (Endpoint::new(vec![Reply::says("Far."); 2]), Endpoint::new([Reply::says("Near.")]));
    let far = local.url.replace("127.0.0.1", "model.localhost") + "/chat/completions";
    for (url, answer) in [(&format!("{far}/"), "Far.\n"), (&local.url, "Near.\n")] {
        let output = ask(&case, url, &[("HTTP_PROXY", proxy.url.trim_end_matches("/v1"))]);
        assert_eq!(text(&output.stdout), answer);
    }
    assert!(proxy.heard()[0].head.starts_with(&format!("post {far} http")));
}

#[test]
fn the_address_that_a_local_server_prints_is_loopback_and_takes_no_proxy() {
    let [proxy, local] = ["Far.", "Near."].map(|answer| Endpoint::new([Reply::says(answer)]));
    let url = local.url.replace("127.0.0.1", "0.0.0.0");
    let output = ask(&Case::showcase(), &url, &[("HTTP_PROXY", &proxy.url)]);
    assert_eq!(text(&output.stdout), "Near.\n");
    assert!(local.heard()[0].head.contains("host: 127.0.0.1:"));
}

#[test]
fn a_host_goes_round_any_proxy_when_the_editor_or_the_system_spares_it() {
    let scratch = Scratch::new();
    scratch.write("hosts", "127.0.0.1 ai.model.localhost\n");
    let list = |id: &str| vec![Reply::status(200, "", json!({ "data": [{ "id": id }] })); 99];
    let (proxy, direct) = (Endpoint::new(list("proxy")), Endpoint::new(list("direct")));
    let url = direct.url.replace("127.0.0.1", "ai.model.localhost");
    let with_port = url.split('/').nth(2).unwrap();
    for (spared, way) in [
        ("other.localhost, model.localhost", "direct"),
        ("*.model.localhost", "direct"),
        (with_port, "direct"),
        ("*", "direct"),
        ("ai.model.localhost:1", "proxy"),
        ("del.localhost,", "proxy"),
    ] {
        for (variables, endpoint) in [
            (&[("HTTP_PROXY", &*proxy.url), ("NO_PROXY", spared)][..], json!({ "baseUrl": url })),
            (&[("HTTP_PROXY", &*proxy.url)], json!({ "baseUrl": url, "noProxy": spared })),
            (&[("no_proxy", spared)], json!({ "baseUrl": url, "proxy": proxy.url })),
        ] {
            let setup = "mount --bind hosts /etc/hosts";
            let Some(mut sidecar) = scratch.confined(setup, &["lsp"]) else { return };
            sidecar.envs(variables.iter().copied());
            let mut editor = Editor::running(sidecar);
            editor.initialize(&[]);
            let listed = editor.ui("models", endpoint).unwrap();
            assert_eq!(listed["names"][0], way, "{spared} with {variables:?}");
        }
    }
}
