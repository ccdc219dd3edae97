//! LSP's framing, as far as tower-lsp uses it: one header, an empty line and the message.

use anyhow::{Context, Result};
use tokio::io::{AsyncBufRead, AsyncBufReadExt, AsyncReadExt};

pub fn frame(message: &str) -> String {
    format!("Content-Length: {}\r\n\r\n{message}", message.len())
}

/// `None` at the end of the stream.
pub async fn read_frame(stream: &mut (impl AsyncBufRead + Unpin)) -> Result<Option<String>> {
    let mut head = String::new();
    if stream.read_line(&mut head).await? == 0 {
        return Ok(None);
    }
    stream.read_line(&mut head).await?;
    let length = head.trim_end().strip_prefix("Content-Length: ").context("no length")?;
    let mut message = vec![0; length.parse()?];
    stream.read_exact(&mut message).await?;
    Ok(Some(String::from_utf8(message)?))
}
