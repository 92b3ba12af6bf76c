//! Serves the page at `/`, and the run at `/run`, which the page asks for again and again.

use std::net::{Ipv4Addr, SocketAddr, TcpListener};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

use anyhow::{Context, Result};
use oxhttp::Server;
use oxhttp::model::header::{CACHE_CONTROL, CONTENT_TYPE, HOST, X_CONTENT_TYPE_OPTIONS};
use oxhttp::model::{Body, HeaderValue, Method, Request, Response, StatusCode};
use serde::Serialize;

use super::address::Address;
use super::watcher::{Link, Watcher};
use crate::replay::html::{self, Batch, Data};

const CONNECTIONS: usize = 32;
const TEXT: &str = "text/plain; charset=utf-8";

/// What `page/live.js` reads. It has a whole run or its latest changes, once there is a run.
#[derive(Serialize)]
struct Update<'a> {
    link: &'a Link,
    edition: &'a str,
    run: Option<Data<'a>>,
    news: Option<Batch>,
}

/// Gives the address to open.
pub fn start(mut address: Address, watcher: Arc<Mutex<Watcher>>) -> Result<SocketAddr> {
    let cannot = format!("cannot serve on {}", address.socket);
    // The server does not tell which port it got for 0.
    address.socket = TcpListener::bind(address.socket)
        .and_then(|free| free.local_addr())
        .context(cannot.clone())?;
    let (mut socket, page) = (address.socket, html::page(None)?);
    Server::new(move |request| answer(request, &address, &page, &watcher))
        .bind(socket)
        .with_global_timeout(Duration::from_secs(30))
        .with_max_concurrent_connections(CONNECTIONS)
        .spawn()
        .context(cannot)?;
    if socket.ip().is_unspecified() {
        socket.set_ip(Ipv4Addr::LOCALHOST.into());
    }
    Ok(socket)
}

fn answer(
    request: &Request<Body>,
    address: &Address,
    page: &str,
    watcher: &Mutex<Watcher>,
) -> Response<Body> {
    let host = request.headers().get(HOST).and_then(|host| host.to_str().ok());
    if !host.is_some_and(|host| address.is_named_by(host)) {
        return respond(StatusCode::FORBIDDEN, TEXT, "this server has another address\n");
    }
    if request.method() != Method::GET {
        return respond(StatusCode::METHOD_NOT_ALLOWED, TEXT, "only GET is answered\n");
    }
    match request.uri().path() {
        "/" => respond(StatusCode::OK, "text/html; charset=utf-8", page.to_owned()),
        "/run" => {
            let watcher = watcher.lock().unwrap_or_else(PoisonError::into_inner);
            match serde_json::to_vec(&update(&watcher, request.uri().query().unwrap_or_default())) {
                Ok(json) => respond(StatusCode::OK, "application/json", json),
                Err(error) => respond(StatusCode::INTERNAL_SERVER_ERROR, TEXT, error.to_string()),
            }
        }
        _ => respond(StatusCode::NOT_FOUND, TEXT, "only the page and the run are here\n"),
    }
}

/// The query is `edition=…&from=…`, from a page that has that many changes of that edition.
fn update<'a>(watcher: &'a Watcher, query: &str) -> Update<'a> {
    let mut update =
        Update { link: &watcher.link, edition: &watcher.edition, run: None, news: None };
    let Some(run) = watcher.run.as_ref().filter(|run| run.is_ready()) else { return update };
    let from = query.strip_prefix(&format!("edition={}&from=", watcher.edition));
    let from = from.and_then(|from| from.parse::<usize>().ok()?.checked_sub(run.first));
    match from.and_then(|from| run.recording.changes.get(from..)) {
        Some(changes) => update.news = Some(Batch::new(changes, run.recording.end)),
        None => update.run = Some(Data::new(&run.recording, run.first)),
    }
    update
}

fn respond(status: StatusCode, kind: &'static str, body: impl Into<Body>) -> Response<Body> {
    let mut response = Response::new(body.into());
    *response.status_mut() = status;
    for (name, value) in
        [(CONTENT_TYPE, kind), (CACHE_CONTROL, "no-store"), (X_CONTENT_TYPE_OPTIONS, "nosniff")]
    {
        response.headers_mut().insert(name, HeaderValue::from_static(value));
    }
    response
}
