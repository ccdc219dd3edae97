//! The web UI's files. `build.rs` says where they come from.

use std::borrow::Cow;

pub const MISSING: &str = "The web UI is not built: run `make web`.";

#[cfg(embedded_web)]
pub fn content(name: &str) -> Option<Cow<'static, [u8]>> {
    #[derive(rust_embed::RustEmbed)]
    #[folder = "$NIGHTWALK_WEB_BUNDLE"]
    struct Bundle;

    Bundle::get(name).map(|file| file.data)
}

#[cfg(not(embedded_web))]
pub fn content(name: &str) -> Option<Cow<'static, [u8]>> {
    let folder = std::env::var_os("NIGHTWALK_WEB_DIR");
    let folder = folder.unwrap_or_else(|| env!("NIGHTWALK_WEB_BUNDLE").into());
    let file = crate::confine::file_inside(folder.as_ref(), name).ok()?;
    std::fs::read(file).ok().map(Cow::Owned)
}
