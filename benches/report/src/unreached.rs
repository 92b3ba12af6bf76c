//! The targets that bt-core has yet to reach. Their rows are printed as missed, and fail no run.

/// How those rows begin: a table's title, and a label. Delete a line when its target is reached.
pub const UNREACHED: &[&str] = &[
    "Flash of the pump on Cortex-M0, in bytes: what saving and restoring add",
    "Instructions a tick: x86_64, charger",
    "Instructions a tick: Cortex-M0, charger, eventful",
    "Instructions a tick: Cortex-M0, rover, steady",
    "Stack of the deepest step, in bytes: ",
];
