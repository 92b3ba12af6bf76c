//! A watcher that goes on running while a test talks to it.

use std::io::{BufRead, BufReader, Write};
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{self, Receiver};
use std::time::Duration;

/// Only so that a test fails instead of hanging.
const PATIENCE: Duration = Duration::from_secs(60);

pub struct Live {
    pub child: Child,
    /// Those of both its outputs.
    lines: Receiver<String>,
}

impl Live {
    pub fn start(command: &mut Command) -> Self {
        let mut child = command.stdin(Stdio::piped()).spawn().unwrap();
        let (sender, lines) = mpsc::channel();
        let stdout: Box<dyn std::io::Read + Send> = Box::new(child.stdout.take().unwrap());
        for output in [stdout, Box::new(child.stderr.take().unwrap())] {
            let (sender, mut lines) = (sender.clone(), BufReader::new(output).lines());
            std::thread::spawn(move || lines.try_for_each(|line| sender.send(line.ok()?).ok()));
        }
        Self { child, lines }
    }

    pub fn send(&mut self, bytes: &[u8]) {
        self.child.stdin.as_mut().unwrap().write_all(bytes).unwrap();
    }

    /// Waits for a line with `text`, and gives what follows that.
    #[track_caller]
    pub fn wait_for(&self, text: &str) -> String {
        loop {
            let Ok(line) = self.lines.recv_timeout(PATIENCE) else {
                panic!("no line has {text:?}")
            };
            if let Some((_, rest)) = line.split_once(text) {
                return rest.to_owned();
            }
        }
    }
}

impl Drop for Live {
    fn drop(&mut self) {
        self.child.kill().ok();
        self.child.wait().ok();
    }
}
