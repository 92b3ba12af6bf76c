//! The addresses of `--serve` and `--listen`.

use std::net::{IpAddr, Ipv4Addr, SocketAddr, ToSocketAddrs};

#[derive(Clone)]
pub struct Address {
    pub socket: SocketAddr,
    /// As it was typed, if it was.
    pub host: String,
}

/// A port alone is on the loopback address.
pub fn parse(text: &str) -> Result<Address, String> {
    if let Ok(port) = text.strip_prefix(':').unwrap_or(text).parse() {
        return Ok(Address { socket: (Ipv4Addr::LOCALHOST, port).into(), host: String::new() });
    }
    let advice = "give a port, or an address with one such as 0.0.0.0:8080";
    let (host, _) =
        text.rsplit_once(':').ok_or(format!("{advice}; a FILE goes before the options"))?;
    let found = text.to_socket_addrs().map_err(|error| format!("{error}; {advice}"))?;
    // `localhost` has both kinds, and a program that is told the same name most often tries this.
    let socket = found.min_by_key(SocketAddr::is_ipv6).ok_or(advice)?;
    Ok(Address { socket, host: host.to_owned() })
}

impl Address {
    /// Whether a request's `Host` names it. Any other name may be one that a foreign page has
    /// pointed here, to read the run.
    pub fn is_named_by(&self, header: &str) -> bool {
        let (host, port) = match header.rsplit_once(':') {
            Some((host, port)) if !header.ends_with(']') => (host, port.parse().ok()),
            _ => (header, Some(80)),
        };
        let own = self.socket.ip();
        let is_host = match host.trim_matches(['[', ']']).parse::<IpAddr>() {
            Ok(ip) => ip == own || own.is_unspecified(),
            Err(_) if host.eq_ignore_ascii_case("localhost") => {
                own.is_loopback() || own.is_unspecified()
            }
            Err(_) => !host.is_empty() && host.eq_ignore_ascii_case(&self.host),
        };
        is_host && port == Some(self.socket.port())
    }
}
