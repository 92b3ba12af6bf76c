//! Builds the images of the crate `cortex-m0`, and runs them.

use anyhow::Result;
use xshell::{Shell, cmd};

use crate::sample::{self, Cost};

pub const TARGET: &str = "thumbv6m-none-eabi";

#[derive(Clone, Copy)]
pub enum Profile {
    /// Opt-level `s`, with LTO.
    Firmware,
    /// Opt-level 0.
    Debug,
}

/// Builds the image `binary` around a sample. Gives its path, and what the build took.
pub fn image(
    shell: &Shell,
    binary: &str,
    profile: Profile,
    features: &str,
    source: &str,
) -> Result<(String, Cost)> {
    let (profile, directory) = match profile {
        Profile::Firmware => ("firmware", "firmware"),
        Profile::Debug => ("dev", "debug"),
    };
    let arguments = [
        "-p",
        "cortex-m0",
        "--bin",
        binary,
        "--profile",
        profile,
        "--target",
        TARGET,
        "--features",
        features,
    ];
    let cost = sample::build(shell, "build", &arguments, source)?;
    Ok((format!("target/{TARGET}/{directory}/{binary}"), cost))
}

/// What an image prints. The sizes of the memories are those in `memory.x`.
pub fn run(shell: &Shell, image: &str) -> Result<String> {
    let qemu = cmd!(
        shell,
        "timeout 300 qemu-system-arm -M microbit -icount shift=10,sleep=off
            -global nrf51-soc.flash-size=0x100000 -global nrf51-soc.sram-size=0x40000
            -display none -serial none -monitor none -semihosting-config enable=on,target=native
            -kernel {image}"
    );
    Ok(qemu.read()?)
}
