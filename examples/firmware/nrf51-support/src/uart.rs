//! Sends on the nRF51's UART, without ever waiting for it.

use nrf51_pac::{UART0, uart0};

/// At 9,600 baud, with a start and a stop bit.
pub const BYTES_A_SECOND: u32 = 960;

/// The pin that leads to a micro:bit's USB port.
const TX_PIN: u32 = 24;

/// The sending half of the UART. Make only one.
#[derive(Debug)]
pub struct Uart {
    has_sent: bool,
}

impl Uart {
    /// Switches it on.
    #[must_use]
    pub fn start() -> Self {
        let uart = registers();
        // SAFETY: the chip has this pin, and 1 triggers a task.
        uart.pseltxd.write(|pin| unsafe { pin.bits(TX_PIN) });
        uart.baudrate.write(|rate| rate.baudrate().baud9600());
        uart.enable.write(|uart| uart.enable().enabled());
        uart.tasks_starttx.write(|task| unsafe { task.bits(1) });
        Self { has_sent: false }
    }

    /// Takes the byte, unless the last one is still being sent.
    pub fn try_send(&mut self, byte: u8) -> bool {
        let uart = registers();
        if self.has_sent && uart.events_txdrdy.read().bits() == 0 {
            return false;
        }
        uart.events_txdrdy.reset();
        // SAFETY: the register holds any byte.
        uart.txd.write(|data| unsafe { data.bits(byte.into()) });
        self.has_sent = true;
        true
    }
}

fn registers() -> &'static uart0::RegisterBlock {
    // SAFETY: nothing else uses the UART, and no register is read, changed and written back.
    unsafe { &*UART0::ptr() }
}
