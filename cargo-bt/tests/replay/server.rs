//! What `--serve` answers. The page itself is tested in a browser.

use std::io::{Read, Write};
use std::net::TcpStream;

use serde_json::Value;

use crate::cargo_bt;
use crate::live::Live;
use crate::trees::Streamed;

fn serve() -> (Live, String) {
    let live = Live::start(cargo_bt("watch").args(["-", "--serve"]));
    let address = live.wait_for("http://").trim_end_matches('/').to_owned();
    (live, address)
}

/// The status and the body.
fn ask(address: &str, request: &str, host: &str) -> (u16, String) {
    let (mut link, mut answer) = (TcpStream::connect(address).unwrap(), String::new());
    write!(link, "{request} HTTP/1.1\r\nHost: {host}\r\nConnection: close\r\n\r\n").unwrap();
    link.read_to_string(&mut answer).unwrap();
    (answer[9..12].parse().unwrap(), answer.split_once("\r\n\r\n").unwrap().1.to_owned())
}

#[test]
fn it_answers_only_for_its_own_address_and_only_with_the_page_and_the_run() {
    let (_live, address) = serve();
    let port = address.strip_prefix("127.0.0.1:").unwrap();
    for host in [address.clone(), format!("localhost:{port}")] {
        let (status, page) = ask(&address, "GET /", &host);
        assert!(status == 200 && page.starts_with("<!doctype html>"));
    }
    for host in [
        format!("example.invalid:{port}"),
        format!("127.0.0.2:{port}"),
        "localhost:1".to_owned(),
        "localhost".to_owned(),
    ] {
        assert_eq!(["GET /", "GET /run"].map(|request| ask(&address, request, &host).0), [403; 2]);
    }
    for (request, status) in [("GET /Cargo.toml", 404), ("GET /run/", 404), ("DELETE /run", 405)] {
        assert_eq!(ask(&address, request, &address).0, status, "{request}");
    }
}

#[test]
fn a_page_gets_the_run_once_and_then_only_what_is_new() {
    let ((mut live, address), run) = (serve(), Streamed::job());
    let get = |query: &str| -> Value {
        serde_json::from_str(&ask(&address, &format!("GET /run{query}"), &address).1).unwrap()
    };
    let count = |batch: &Value| batch["codes"].as_array().unwrap().len();
    assert!(get("")["link"]["state"] == "waiting" && get("")["run"].is_null());

    live.send(&run.ticks[0]);
    live.wait_for("started");
    let first = get("");
    let (edition, known) = (first["edition"].as_str().unwrap(), count(&first["run"]["news"]));
    assert_eq!(first["run"]["nodes"][0]["label"], "Job");

    live.send(&run.ticks[1..].concat());
    drop(live.child.stdin.take());
    live.wait_for("The page stays");
    let (later, whole) = (get(&format!("?edition={edition}&from={known}")), get(""));
    assert!(later["link"]["state"] == "ended" && later["run"].is_null());
    assert_eq!(known + count(&later["news"]), count(&whole["run"]["news"]));
    for query in ["?edition=1&from=0".to_owned(), format!("?edition={edition}&from=99999")] {
        assert_eq!(get(&query), whole);
    }
}
