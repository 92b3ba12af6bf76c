# shellcheck shell=bash
# Sourced by the scripts beside it: strict mode, the targets, and where images are built.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")"

m0=thumbv6m-none-eabi
m3=thumbv7m-none-eabi
m4f=thumbv7em-none-eabihf
riscv=riscv32imac-unknown-none-elf

# Either would replace the linker flags of .cargo/config.toml.
unset RUSTFLAGS CARGO_ENCODED_RUSTFLAGS

# image TARGET BINARY
image() { echo "${CARGO_TARGET_DIR:-target}/$1/release/$2"; }

# emulate TARGET PACKAGE [ARGUMENT...]: builds it and runs it under QEMU. Fails unless it exits with 0 in time.
emulate() {
    cargo build -q --locked --release --target "$1" -p "$2" &&
        timeout 300 cargo run -q --locked --release --target "$1" -p "${@:2}" </dev/null
}
