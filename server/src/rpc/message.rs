//! A client's message, in the form that tower-lsp takes.

use serde::Deserialize;
use serde_json::{Value, json};
use tower_lsp::jsonrpc::{Error, Id, Request, Response};

use crate::surrogates::mend_surrogates;

pub enum Message {
    /// Or a notification.
    Request(Request),
    Response(Response),
    /// With the reply that says why.
    Refused(Response),
}

impl Message {
    pub fn read(text: String) -> Self {
        // A JavaScript string may hold half a character. Its stand-in is as long, so columns hold.
        let Ok(mut message) = serde_json::from_str::<Value>(&mend_surrogates(text.into())) else {
            return Self::Refused(Response::from_error(Id::Null, Error::parse_error()));
        };
        let id = message.get("id").and_then(|id| Id::deserialize(id).ok());
        let refused =
            |error| Self::Refused(Response::from_error(id.clone().unwrap_or(Id::Null), error));
        let read = match message["method"].as_str() {
            None => serde_json::from_value(message).map(Self::Response),
            // tower-lsp would leave it without a reply, as is right only for a notification.
            Some(method) if method.starts_with("$/") && id.is_some() => {
                return refused(Error::method_not_found());
            }
            Some(method) => {
                let is_ours = method.starts_with("nightwalk/");
                // Clients spell "no parameters" as none or as null, and tower-lsp is strict.
                match message
                    .as_object_mut()
                    .filter(|own| own.get("params").is_none_or(Value::is_null))
                {
                    Some(fields) if is_ours => drop(fields.insert("params".into(), json!({}))),
                    Some(fields) => drop(fields.remove("params")),
                    None => {}
                }
                serde_json::from_value(message).map(Self::Request)
            }
        };
        read.unwrap_or_else(|_| refused(Error::invalid_request()))
    }
}
