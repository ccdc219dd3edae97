//! The web UI's files. `build.rs` says where they come from.

use std::borrow::Cow;

use axum::http::{StatusCode, Uri, header};
use axum::response::{IntoResponse, Response};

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
        None if name == INDEX => {
            (StatusCode::NOT_FOUND, "The web UI is not built: run `make web`.\n").into_response()
        }
        None => StatusCode::NOT_FOUND.into_response(),
    }
}

#[cfg(embedded_web)]
fn content(name: &str) -> Option<Cow<'static, [u8]>> {
    #[derive(rust_embed::RustEmbed)]
    #[folder = "$NIGHTWALK_WEB_BUNDLE"]
    struct Bundle;

    Bundle::get(name).map(|file| file.data)
}

#[cfg(not(embedded_web))]
fn content(name: &str) -> Option<Cow<'static, [u8]>> {
    let folder = std::env::var_os("NIGHTWALK_WEB_DIR");
    let folder = folder.unwrap_or_else(|| env!("NIGHTWALK_WEB_BUNDLE").into());
    let file = crate::confine::file_inside(folder.as_ref(), name).ok()?;
    std::fs::read(file).ok().map(Cow::Owned)
}
