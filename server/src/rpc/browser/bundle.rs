//! Serves the web UI's files.

use axum::http::{StatusCode, Uri, header};
use axum::response::{IntoResponse, Response};

use crate::bundle::{MISSING, content};

const INDEX: &str = "index.html";

pub async fn file(uri: Uri) -> Response {
    let name = match uri.path().trim_start_matches('/') {
        "" => INDEX,
        name => name,
    };
    match content(name) {
        Some(content) => {
            let kind = mime_guess::from_path(name).first_or_octet_stream();
            ([(header::CONTENT_TYPE, kind.as_ref())], content).into_response()
        }
        None if name == INDEX => (StatusCode::NOT_FOUND, format!("{MISSING}\n")).into_response(),
        None => StatusCode::NOT_FOUND.into_response(),
    }
}
