//! The targets that bt-core has yet to reach. Their rows are printed as missed, and fail no run.

/// How those rows begin: a table's title, and a label. Delete a line when its target is reached.
pub const UNREACHED: &[&str] = &[
    "Flash of the pump on Cortex-M0, in bytes: what saving and restoring add",
    "Stack of the deepest step, in bytes: charger",
    "Stack of the deepest step, in bytes: rover",
    "Stack of the deepest step, in bytes: `Parallel` of 240",
    "Stack of the deepest step, in bytes: vacuum cleaner",
];
