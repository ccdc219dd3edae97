//! The way to an endpoint: straight, or through a proxy.

use std::env;
use std::net::{IpAddr, Ipv4Addr, Ipv6Addr};

use anyhow::{Result, anyhow};
use hyper_util::client::proxy::matcher::Matcher;
use reqwest::{ClientBuilder, Proxy, Url};

use crate::rpc::protocol::Endpoint;

pub fn address(typed: &str) -> Result<Url> {
    let url = Url::parse(typed.trim()).ok().filter(|url| matches!(url.scheme(), "http" | "https"));
    let mut url = url.ok_or(anyhow!("The model's address must start with http:// or https://."))?;
    // Local servers print `0.0.0.0` as their address, and users paste that. Windows cannot dial it.
    match ip_of(&url).filter(IpAddr::is_unspecified) {
        Some(IpAddr::V4(_)) => url.set_ip_host(Ipv4Addr::LOCALHOST.into()).ok(),
        Some(IpAddr::V6(_)) => url.set_ip_host(Ipv6Addr::LOCALHOST.into()).ok(),
        None => None,
    };
    Ok(url)
}

pub fn is_local(url: &Url) -> bool {
    url.host_str() == Some("localhost") || ip_of(url).is_some_and(|ip| ip.is_loopback())
}

/// What is meant for this computer never travels through a proxy.
pub fn with_proxy(http: ClientBuilder, to: &Url, endpoint: &Endpoint) -> Result<ClientBuilder> {
    let of_system = env::var("NO_PROXY").or_else(|_| env::var("no_proxy")).ok();
    let mut spared = endpoint.no_proxy.iter().chain(&of_system).flat_map(|list| list.split(','));
    if is_local(to) || spared.any(|pattern| names(pattern.trim(), to)) {
        return Ok(http.no_proxy());
    }
    let Some(proxy) = endpoint.proxy.as_deref().filter(|proxy| !proxy.is_empty()) else {
        return Ok(http);
    };
    Ok(http.proxy(Proxy::all(proxy).map_err(|_| anyhow!("The proxy's address is not valid."))?))
}

/// The matcher knows domains and networks. Users also write a port, and `*.` before a domain.
fn names(pattern: &str, url: &Url) -> bool {
    let port = format!(":{}", url.port_or_known_default().unwrap_or_default());
    let hosts = pattern.strip_suffix(&port).unwrap_or(pattern).trim_matches(['[', ']']);
    let matcher = Matcher::builder().all("http://proxy").no(hosts.trim_start_matches('*')).build();
    let origin = url.origin().ascii_serialization().parse();
    hosts == "*" || origin.is_ok_and(|origin| matcher.intercept(&origin).is_none())
}

fn ip_of(url: &Url) -> Option<IpAddr> {
    url.host_str()?.trim_matches(['[', ']']).parse().ok()
}
