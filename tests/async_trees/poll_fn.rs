use std::sync::Arc;
use std::task::{Context, Poll, Waker};

use bt_core::Status::{Failure, Running, Success};
use bt_core::prelude::*;
use tokio::sync::mpsc::{UnboundedReceiver, UnboundedSender, unbounded_channel};

use crate::Wakes;

struct Port {
    bytes: UnboundedReceiver<u8>,
    log: Vec<String>,
}

impl Port {
    fn new() -> (UnboundedSender<u8>, Self) {
        let (sender, bytes) = unbounded_channel();
        (sender, Self { bytes, log: Vec::new() })
    }
}

fn receive(port: &mut Port, task: &mut Context<'_>) -> Poll<Result<(), &'static str>> {
    port.bytes.poll_recv(task).map(|byte| {
        port.log.push(format!("got {}", byte.ok_or("closed")?));
        Ok(())
    })
}

bt! {
    const tree Receive(name: &'static str) for Port {
        OnError(|port, error: &'static str| port.log.push(error.into())) {
            PollFn(receive, on_halted = |port| port.log.push(format!("{name} halted"))),
        }
    }
}

#[test]
fn it_polls_a_driver_in_the_context_with_the_callers_waker() {
    let (sender, port) = Port::new();
    let mut context = (port,);
    let mut tree = bt! { for (Port,) { SubTree(Receive::new("a"), context = |(port,)| port) } };
    let counter = Arc::new(Wakes::default());
    let waker = Waker::from(counter.clone());
    let task = &mut Context::from_waker(&waker);

    assert_eq!((tree.poll_tick(&mut context, task), counter.count()), (Running, 0));
    sender.send(7).unwrap();
    assert_eq!(counter.count(), 1);
    assert_eq!(tree.poll_tick(&mut context, task), Success);
    assert_eq!(context.0.log, ["got 7"]);
}

#[test]
fn it_is_halted_only_while_it_runs_and_its_error_reaches_the_handler() {
    let (sender, mut port) = Port::new();
    let mut tree = Receive::new("a");
    assert_eq!(tree.tick(&mut port), Running);
    tree.halt(&mut port);
    drop(sender);
    assert_eq!(tree.tick(&mut port), Failure);
    tree.halt(&mut port);
    assert_eq!(port.log, ["a halted", "closed"]);
}

#[test]
fn else_stands_for_its_failure() {
    let mut tree = bt! {
        for Vec<u8> {
            OnError(|codes, code: u8| codes.push(code)) {
                PollFn(|_, _| Poll::Ready(false), else = 9),
            }
        }
    };
    let mut codes = Vec::new();
    assert_eq!((tree.tick(&mut codes), codes), (Failure, vec![9]));
}

#[test]
fn it_is_a_command_under_halt_first() {
    let (sender, mut port) = Port::new();
    let mut tree = bt! {
        for Port {
            ReactiveFallback(halt_first) {
                Sequence { Condition(|port| !port.bytes.is_empty()), PollFn(receive) },
                Action(|_| Running, on_halted = |port| port.log.push("idling halted".into())),
            }
        }
    };
    assert_eq!(tree.tick(&mut port), Running);
    sender.send(7).unwrap();
    assert_eq!(tree.tick(&mut port), Success);
    assert_eq!(port.log, ["idling halted", "got 7"]);
}
