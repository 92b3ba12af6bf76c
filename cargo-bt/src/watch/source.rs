//! Where the bytes come from. Each source has a thread, which mends the link where it can.

use std::fs::File;
use std::io::{self, ErrorKind, Read, Seek};
use std::net::{Shutdown, SocketAddr, TcpListener, TcpStream};
use std::path::{Path, PathBuf};
use std::sync::mpsc::SyncSender;
use std::thread::{self, JoinHandle, sleep};
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use same_file::Handle;
use serial2::SerialPort;

const CHUNK: usize = 16 << 10;
const POLL: Duration = Duration::from_millis(50);
const RETRY: Duration = Duration::from_millis(250);

pub enum Arrival {
    Bytes(Vec<u8>),
    /// With the reason. More may come later.
    Dropped(String),
    /// No more will come.
    Ended(io::Result<()>),
}

type Sender = SyncSender<Arrival>;

pub fn standard_input(sender: Sender) {
    thread::spawn(move || {
        let outcome = forward(&mut io::stdin(), &sender);
        sender.send(Arrival::Ended(outcome))
    });
}

/// Reads on as the file grows, and from the start when it is cut or replaced.
pub fn file(path: &Path, sender: Sender) -> Result<()> {
    ensure!(!path.is_dir(), "cannot read {}: it is a directory", path.display());
    let mut file = File::open(path).with_context(|| format!("cannot read {}", path.display()))?;
    let path = path.to_owned();
    thread::spawn(move || {
        let error = loop {
            if let Err(error) = forward(&mut file, &sender) {
                break error;
            }
            sleep(POLL);
            if let Some(new) = successor(&mut file, &path) {
                file = new;
            }
        };
        sender.send(Arrival::Ended(Err(error)))
    });
    Ok(())
}

fn successor(file: &mut File, path: &Path) -> Option<File> {
    let new = File::open(Some(path).filter(|path| path.is_file())?).ok()?;
    let handle = |file: &File| file.try_clone().and_then(Handle::from_file).ok();
    let is_cut = new.metadata().ok()?.len() < file.stream_position().ok()?;
    (is_cut || handle(&new)? != handle(file)?).then_some(new)
}

/// Opens the port again whenever it goes, as a USB port does when its device restarts.
pub fn serial(path: PathBuf, baud: u32, sender: Sender) -> Result<()> {
    let mut port = SerialPort::open(&path, baud)
        .with_context(|| format!("cannot open {} at {baud} baud", path.display()))?;
    thread::spawn(move || {
        loop {
            eprintln!("Reading {} at {baud} baud", path.display());
            let reason = why_it_ended(forward(&mut port, &sender));
            // While it is open, the system would give the device another name when it comes back.
            drop(port);
            if sender.send(Arrival::Dropped(format!("{}: {reason}", path.display()))).is_err() {
                return;
            }
            port = loop {
                sleep(RETRY);
                if let Ok(port) = SerialPort::open(&path, baud) {
                    break port;
                }
            };
        }
    });
    Ok(())
}

/// Reads the newest connection, since one whose other end has vanished may never close.
pub fn listen(address: SocketAddr, sender: Sender) -> Result<SocketAddr> {
    let listener =
        TcpListener::bind(address).with_context(|| format!("cannot listen on {address}"))?;
    let address = listener.local_addr()?;
    thread::spawn(move || {
        let mut current: Option<(TcpStream, JoinHandle<()>)> = None;
        loop {
            let accepted = listener.accept().and_then(|(link, _)| Ok((link.try_clone()?, link)));
            let Ok((copy, mut link)) = accepted else {
                sleep(RETRY);
                continue;
            };
            if let Some((older, reader)) = current.take() {
                // What it has already sent is still read.
                older.shutdown(Shutdown::Read).ok();
                reader.join().ok();
            }
            let sender = sender.clone();
            let reader = thread::spawn(move || {
                let reason = why_it_ended(forward(&mut link, &sender));
                sender.send(Arrival::Dropped(format!("the connection: {reason}"))).ok();
            });
            current = Some((copy, reader));
        }
    });
    Ok(address)
}

/// Until the input ends or fails.
fn forward(input: &mut dyn Read, sender: &Sender) -> io::Result<()> {
    let mut buffer = [0; CHUNK];
    loop {
        match input.read(&mut buffer) {
            Ok(0) => return Ok(()),
            Ok(count) => {
                let bytes = Arrival::Bytes(buffer[..count].to_vec());
                sender.send(bytes).map_err(|_| ErrorKind::BrokenPipe)?;
            }
            Err(error) if matches!(error.kind(), ErrorKind::Interrupted | ErrorKind::TimedOut) => {}
            Err(error) => return Err(error),
        }
    }
}

fn why_it_ended(outcome: io::Result<()>) -> String {
    outcome.map_or_else(|error| error.to_string(), |()| "closed by the other end".to_owned())
}
