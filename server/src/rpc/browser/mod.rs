//! The transport for browsers: the web bundle and a WebSocket, on loopback and behind a token.

mod bundle;
mod guard;
mod socket;

use std::net::Ipv4Addr;
use std::sync::Arc;

use anyhow::{Result, anyhow};
use axum::routing::get;
use axum::serve::ListenerExt;
use axum::{Router, middleware};
use percent_encoding::{NON_ALPHANUMERIC, utf8_percent_encode};
use tokio::net::TcpListener;

use super::Setup;
use super::protocol::ReplaySource;
use guard::Guard;

pub struct BrowserServer {
    listener: TcpListener,
    guard: Guard,
}

impl BrowserServer {
    /// Port 0 is any free port.
    pub async fn bind(port: u16) -> Result<Self> {
        let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, port))
            .await
            .map_err(|error| anyhow!("Cannot listen on port {port}: {}.", error.kind()))?;
        let guard = Guard::new(listener.local_addr()?.port())?;
        Ok(Self { listener, guard })
    }

    /// With no source, the page lists the sessions.
    pub fn launch_url(&self, source: Option<&ReplaySource>) -> Result<String> {
        let url = self.guard.entrance();
        let Some(source) = source else { return Ok(url) };
        let source = serde_json::to_string(source)?;
        Ok(format!("{url}#source={}", utf8_percent_encode(&source, NON_ALPHANUMERIC)))
    }

    pub async fn run(self, setup: Setup) -> Result<()> {
        let routes = Router::new()
            .route("/rpc", get(socket::upgrade))
            .fallback(get(bundle::file))
            .layer(middleware::from_fn_with_state(Arc::new(self.guard), guard::admit))
            .with_state(Arc::new(setup));
        // Small replies would otherwise wait for the acknowledgement of the one before.
        let listener = self.listener.tap_io(|stream| drop(stream.set_nodelay(true)));
        Ok(axum::serve(listener, routes).await?)
    }
}
