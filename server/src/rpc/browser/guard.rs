//! Keeps out every page and program that was not given the launch URL.

use std::sync::Arc;

use anyhow::Result;
use axum::extract::{Request, State};
use axum::http::{HeaderMap, HeaderValue, StatusCode, header};
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};
use subtle::ConstantTimeEq;

const CONTENT_POLICY: &str = "default-src 'none'; script-src 'self'; style-src 'self'; \
    font-src 'self' data:; img-src 'self' data: blob:; media-src blob:; connect-src 'self'; \
    base-uri 'none'; form-action 'none'; frame-ancestors 'none'";

const REFUSAL: &str = "Open the address that nightwalk printed when it started.\n";

pub struct Guard {
    port: u16,
    token: String,
    /// Cookies ignore ports, so two servers need two names.
    cookie_name: String,
    set_cookie: HeaderValue,
}

impl Guard {
    pub fn new(port: u16) -> Result<Self> {
        let token = format!("{:016x}{:016x}", getrandom::u64()?, getrandom::u64()?);
        let cookie_name = format!("nightwalk-{port}");
        let set_cookie = format!("{cookie_name}={token}; HttpOnly; SameSite=Strict; Path=/");
        Ok(Self { port, token, cookie_name, set_cookie: set_cookie.try_into()? })
    }

    pub fn entrance(&self) -> String {
        format!("http://127.0.0.1:{}/?token={}", self.port, self.token)
    }

    /// A foreign Host is a name rebound to loopback; a foreign Origin is another site's script.
    fn is_own_site(&self, headers: &HeaderMap) -> bool {
        let Some(host) = headers.get(header::HOST).and_then(|host| host.to_str().ok()) else {
            return false;
        };
        let (name, port) = host.split_once(':').unwrap_or((host, "80"));
        let own_origin = format!("http://{host}");
        matches!(name, "127.0.0.1" | "localhost")
            && port.parse() == Ok(self.port)
            && headers.get_all(header::ORIGIN).iter().all(|origin| *origin == own_origin)
    }

    fn has_cookie(&self, headers: &HeaderMap) -> bool {
        let mut lists = headers.get_all(header::COOKIE).iter();
        // Other programs on this host leave cookies here too, in any encoding.
        lists.any(|list| {
            self.is_in(&String::from_utf8_lossy(list.as_bytes()), ';', &self.cookie_name)
        })
    }

    fn is_in(&self, pairs: &str, separator: char, name: &str) -> bool {
        let mut pairs = pairs.split(separator).filter_map(|pair| pair.trim().split_once('='));
        pairs
            .any(|(key, value)| key == name && value.as_bytes().ct_eq(self.token.as_bytes()).into())
    }
}

pub async fn admit(State(guard): State<Arc<Guard>>, request: Request, next: Next) -> Response {
    let brings_token = request.uri().query().is_some_and(|query| guard.is_in(query, '&', "token"));
    let headers = request.headers();
    if !guard.is_own_site(headers) || !(brings_token || guard.has_cookie(headers)) {
        return (StatusCode::FORBIDDEN, REFUSAL).into_response();
    }
    let mut response = next.run(request).await;
    let headers = response.headers_mut();
    if brings_token {
        headers.insert(header::SET_COOKIE, guard.set_cookie.clone());
    }
    for (name, value) in [
        (header::CONTENT_SECURITY_POLICY, CONTENT_POLICY),
        (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
        (header::REFERRER_POLICY, "same-origin"),
        (header::CACHE_CONTROL, "no-store"),
    ] {
        headers.insert(name, HeaderValue::from_static(value));
    }
    response
}
