//! Requests to an OpenAI-compatible endpoint.

use std::error::Error;
use std::time::Duration;

use anyhow::{Result, anyhow, ensure};
use futures_util::StreamExt;
use jiff::Timestamp;
use reqwest::header::{AUTHORIZATION, CONTENT_TYPE, HeaderValue, LOCATION, RETRY_AFTER};
use reqwest::redirect::Policy;
use reqwest::{Client, RequestBuilder, Response, Url};
use serde_json::Value;
use tokio::time::timeout;

use super::presets::{Quirk, quirk_of};
use super::trouble::Refusal;
use super::wire::{self, Assembler};
use super::{Chat, Finish, SHORTEST_KEY, Take, Trouble, events, route};
use crate::rpc::protocol::Endpoint;
use crate::secrets::MASK;
use crate::surrogates::mend_surrogates;

const USUAL_BUDGET: u32 = 24_000;
const OLLAMA_BUDGET: u32 = 3_000;
const USUAL_TIMEOUT_SECONDS: u32 = 120;
/// A queue keeps its connections alive with comments, which may go on for this many timeouts.
const TIMEOUTS_IN_A_QUEUE: u32 = 5;
const CONNECT_TIMEOUT: Duration = Duration::from_secs(15);
const MAX_DOCUMENT_BYTES: usize = 8 << 20;

pub struct EndpointClient {
    http: Client,
    base: Url,
    key: Option<String>,
    patience: Duration,
}

impl EndpointClient {
    pub fn new(endpoint: &Endpoint) -> Result<Self> {
        let base = route::address(&endpoint.base_url)?;
        let key = endpoint.key.as_deref().map(str::trim).filter(|key| !key.is_empty());
        let is_plain = |key: &str| key.bytes().all(|byte| byte.is_ascii_graphic());
        ensure!(
            key.is_none_or(is_plain),
            "The API key holds a space or a character that no key has."
        );
        let patience =
            Duration::from_secs(endpoint.timeout.unwrap_or(USUAL_TIMEOUT_SECONDS).max(1).into());

        // A redirect would take the key and the question to an address that the user never chose.
        let http = Client::builder()
            .redirect(Policy::none())
            .user_agent(concat!("nightwalk/", env!("CARGO_PKG_VERSION")))
            .connect_timeout(CONNECT_TIMEOUT)
            .read_timeout(patience);
        let http = route::with_proxy(http, &base, endpoint)?
            .build()
            .map_err(|error| anyhow!("No connection can be set up: {}.", root_cause(&error)))?;
        Ok(Self { http, base, key: key.map(str::to_owned), patience })
    }

    pub fn key(&self) -> Option<&str> {
        self.key.as_deref()
    }

    pub fn is_local(&self) -> bool {
        route::is_local(&self.base)
    }

    pub fn usual_budget(&self) -> u32 {
        if quirk_of(&self.base) == Quirk::Ollama { OLLAMA_BUDGET } else { USUAL_BUDGET }
    }

    /// Where questions go.
    pub fn address(&self) -> String {
        presentable(&self.url("chat/completions"))
    }

    pub fn body(&self, model: &str, chat: &Chat) -> Value {
        wire::body(model, chat, quirk_of(&self.base))
    }

    pub async fn models(&self) -> Result<Vec<String>, Trouble> {
        let request = match (quirk_of(&self.base), &self.key) {
            (Quirk::Anthropic, Some(key)) => {
                let mut url = self.url("models");
                url.set_query(Some("limit=1000"));
                self.http
                    .get(url)
                    .header("x-api-key", secret(key))
                    .header("anthropic-version", "2023-06-01")
            }
            _ => self.signed(self.http.get(self.url("models"))),
        };
        let list = self.document(self.send(request).await?).await?;
        // LM Studio refuses an unknown route with 200.
        let list = serde_json::from_str::<Value>(&list).ok().filter(|list| list["error"].is_null());
        let list = list.ok_or_else(|| self.not_an_api())?;
        let ids =
            list["data"].as_array().into_iter().flatten().filter_map(|model| model["id"].as_str());
        // Gemini lists `models/NAME`.
        let mut names: Vec<_> = ids.map(|id| id.trim_start_matches("models/").to_owned()).collect();
        names.sort_unstable();
        Ok(names)
    }

    pub async fn stream(&self, body: &Value, take: Take<'_>) -> Result<Finish, Trouble> {
        let request = self.signed(self.http.post(self.url("chat/completions")).json(body));
        let response = self.send(request).await?;
        let mut reply = Assembler::default();
        let mut add = |reply: &mut Assembler, json: &str| match serde_json::from_str::<Value>(
            &mend_surrogates(json.into()),
        ) {
            Ok(chunk) if chunk["error"].is_null() => reply.add(&chunk, take),
            Ok(_) => Err(self.refusal(None, json).into()),
            Err(_) => Err(self.not_an_api()),
        };
        let kind = header(&response, CONTENT_TYPE.as_str()).unwrap_or_default().to_owned();
        // Some servers answer whole, although they were asked for a stream.
        if kind.contains("application/json") || kind.contains("html") {
            add(&mut reply, &self.document(response).await?)?;
            return Ok(reply.finish());
        }
        let mut events = std::pin::pin!(events::of(response, |error| self.lost(error)));
        let queueing = self.patience * TIMEOUTS_IN_A_QUEUE;
        loop {
            match timeout(queueing, events.next()).await.map_err(|_| Trouble::Stalled(queueing))? {
                Some(Ok(data)) if data.trim() == "[DONE]" => return Ok(reply.finish()),
                Some(Ok(data)) if data.trim().is_empty() => {}
                Some(Ok(data)) => add(&mut reply, &data)?,
                _ if reply.has_ended() => return Ok(reply.finish()),
                Some(Err(trouble)) => return Err(trouble),
                None => return Err(Trouble::CutShort),
            }
        }
    }

    /// Users paste the address with or without its last part. A query stays, as Azure needs.
    fn url(&self, route: &str) -> Url {
        let base = self.base.path().trim_end_matches('/').trim_end_matches("/chat/completions");
        let mut url = self.base.clone();
        url.set_path(&format!("{base}/{route}"));
        url
    }

    fn signed(&self, request: RequestBuilder) -> RequestBuilder {
        match &self.key {
            Some(key) => request.header(AUTHORIZATION, secret(&format!("Bearer {key}"))),
            None => request,
        }
    }

    async fn send(&self, request: RequestBuilder) -> Result<Response, Trouble> {
        let response = request.send().await.map_err(|error| self.lost(&error))?;
        let status = response.status();
        if status.is_success() {
            return Ok(response);
        }
        if status.is_redirection() {
            let to = header(&response, LOCATION.as_str()).and_then(|to| self.base.join(to).ok());
            let to = to.map_or("another address".to_owned(), |to| self.keyless(&presentable(&to)));
            return Err(Trouble::Misdirected(format!(
                "The endpoint redirects to {to}, and redirects are not followed. Set the address that it gives."
            )));
        }
        let retry_after = header(&response, RETRY_AFTER.as_str()).and_then(wait_of);
        let body = self.document(response).await.unwrap_or_default();
        let refusal = self.refusal(Some(status.as_u16()), &body);
        Err(Refusal { retry_after: retry_after.or(refusal.retry_after), ..refusal }.into())
    }

    async fn document(&self, mut response: Response) -> Result<String, Trouble> {
        let mut bytes = vec![];
        while let Some(chunk) = response.chunk().await.map_err(|error| self.lost(&error))? {
            bytes.extend(chunk);
            if bytes.len() > MAX_DOCUMENT_BYTES {
                return Err(self.not_an_api());
            }
        }
        Ok(encoding_rs::UTF_8.decode_with_bom_removal(&bytes).0.into_owned())
    }

    fn refusal(&self, status: Option<u16>, body: &str) -> Refusal {
        Refusal { had_key: self.key.is_some(), ..Refusal::read(status, &self.keyless(body)) }
    }

    /// Some endpoints quote the key that they refuse.
    fn keyless(&self, said: &str) -> String {
        let key = self.key().filter(|key| key.len() >= SHORTEST_KEY);
        key.map_or(said.to_owned(), |key| said.replace(key, MASK))
    }

    fn lost(&self, error: &reqwest::Error) -> Trouble {
        let (origin, cause) = (self.base.origin().ascii_serialization(), root_cause(error));
        let advice = match self.is_local() {
            _ if cause.contains("certificate") => {
                "Add its certificate to those that this system trusts."
            }
            true => "Start the model's server, or correct the address.",
            false => "Check the address, the network and the proxy.",
        };
        if error.is_connect() {
            Trouble::Misdirected(format!("{origin} cannot be reached: {cause}. {advice}"))
        } else if error.is_timeout() {
            Trouble::Stalled(self.patience)
        } else {
            Trouble::CutShort
        }
    }

    fn not_an_api(&self) -> Trouble {
        let address = self.address();
        Trouble::Misdirected(format!(
            "{address} does not answer like an OpenAI-compatible API. Check the address: most end in /v1."
        ))
    }
}

/// Without the parts that may be secret.
fn presentable(url: &Url) -> String {
    format!("{}{}", url.origin().ascii_serialization(), url.path())
}

/// The key has been checked to be a valid value.
fn secret(value: &str) -> HeaderValue {
    let mut value = HeaderValue::from_str(value).unwrap_or(HeaderValue::from_static(""));
    value.set_sensitive(true);
    value
}

fn header<'a>(response: &'a Response, name: &str) -> Option<&'a str> {
    response.headers().get(name)?.to_str().ok()
}

/// `Retry-After` is a number of seconds or a date.
fn wait_of(value: &str) -> Option<Duration> {
    let until_date = || {
        let date = jiff::fmt::rfc2822::DateTimeParser::new().parse_timestamp(value).ok()?;
        Some(date.duration_since(Timestamp::now()).as_secs_f64())
    };
    let seconds = value.trim().parse::<f64>().ok().or_else(until_date)?;
    Duration::try_from_secs_f64(seconds.max(0.0).ceil()).ok()
}

/// The outer errors name the address, with its query.
fn root_cause(error: &(dyn Error + 'static)) -> String {
    let causes = std::iter::successors(Some(error), |&error| error.source());
    causes.last().unwrap_or(error).to_string()
}
