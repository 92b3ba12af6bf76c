//! Each kind of link, as it drops and comes back.

use std::fs::{self, File};
use std::io::Write;
use std::net::TcpStream;

use crate::live::Live;
use crate::trees::Streamed;
use crate::{cargo_bt, changes, replay, saved, scratch};

const FIRST_LINE: &str = "0.000 s  started    #0 Job: Root";

fn last_line(run: &Streamed) -> String {
    (*changes(&replay(&run.dump).timeline()).last().unwrap()).to_owned()
}

#[test]
fn a_file_is_followed_as_it_grows_is_cut_and_is_replaced() {
    let run = Streamed::job();
    let path = saved("grows.bts", &run.ticks[0]);
    let live = Live::start(cargo_bt("watch").arg(&path));
    live.wait_for(FIRST_LINE);
    File::options().append(true).open(&path).unwrap().write_all(&run.ticks[1..].concat()).unwrap();
    live.wait_for(&last_line(&run));

    fs::write(&path, run.ticks[..20].concat()).unwrap();
    live.wait_for("restarted");
    fs::rename(saved("rotated.bts", &run.bytes()), &path).unwrap();
    live.wait_for("restarted");
    live.wait_for(&last_line(&run));
}

#[test]
fn a_new_connection_takes_over_from_one_that_closed_or_hangs() {
    let run = Streamed::job();
    let live = Live::start(cargo_bt("watch").args(["--listen", "0"]));
    let address = live.wait_for("Listening on ");
    assert!(address.starts_with("127.0.0.1:"), "{address}");

    let mut hangs = TcpStream::connect(&address).unwrap();
    hangs.write_all(&run.ticks[0]).unwrap();
    live.wait_for(FIRST_LINE);
    let mut closes = TcpStream::connect(&address).unwrap();
    live.wait_for("The link has dropped");
    closes.write_all(&run.ticks[1..].concat()).unwrap();
    live.wait_for(&last_line(&run));
    drop(closes);
    live.wait_for("The link has dropped");
    TcpStream::connect(&address).unwrap().write_all(&run.bytes()).unwrap();
    live.wait_for("restarted");
}

#[test]
#[cfg(target_os = "linux")]
fn a_serial_port_is_opened_again_when_it_comes_back() {
    use rustix::pty::{OpenptFlags, openpt, ptsname, unlockpt};

    let (run, port) = (Streamed::job(), scratch("tty"));
    let plug_in = || {
        let device =
            openpt(OpenptFlags::RDWR | OpenptFlags::NOCTTY | OpenptFlags::CLOEXEC).unwrap();
        unlockpt(&device).unwrap();
        fs::remove_file(&port).ok();
        std::os::unix::fs::symlink(ptsname(&device, []).unwrap().to_str().unwrap(), &port).unwrap();
        File::from(device)
    };
    let mut device = plug_in();
    let live = Live::start(cargo_bt("watch").args(["--baud", "9600", "--serial"]).arg(&port));
    live.wait_for("Reading ");
    device.write_all(&run.bytes()).unwrap();
    live.wait_for(&last_line(&run));

    // The link goes first, or the watcher could open a terminal that has taken the old name.
    let unplugged = std::mem::replace(&mut device, plug_in());
    drop(unplugged);
    live.wait_for("The link has dropped");
    live.wait_for("Reading ");
    device.write_all(&run.bytes()).unwrap();
    live.wait_for("restarted");
    live.wait_for(&last_line(&run));
}

#[test]
#[cfg(unix)]
fn an_interrupt_leaves_a_dump_of_all_that_was_printed() {
    use rustix::process::{Pid, Signal, kill_process};

    let run = Streamed::job();
    let mut live =
        Live::start(cargo_bt("watch").args(["-", "--save"]).arg(scratch("interrupted.btr")));
    live.send(&run.ticks[0]);
    live.wait_for(FIRST_LINE);
    live.send(&run.ticks[1..].concat());
    live.wait_for(&last_line(&run));
    kill_process(Pid::from_child(&live.child), Signal::INT).unwrap();
    live.wait_for("The recording ends.");
    assert!(live.child.wait().unwrap().success());
    let kept = replay(&fs::read(scratch("interrupted.btr")).unwrap()).timeline();
    assert_eq!(changes(&kept), changes(&replay(&run.dump).timeline()));
}
