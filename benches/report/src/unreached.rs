//! The targets that bt-core has yet to reach. Their rows are printed as missed, and fail no run.

/// How those rows begin: a table's title, and a label. Delete a line when its target is reached.
pub const UNREACHED: &[&str] = &[
    "Flash of the pump on Cortex-M0, in bytes: what saving and restoring add",
    "The pump with `Suspend`, in bytes of flash: ",
    "Flash on Cortex-M0, in bytes: charger",
    "Instructions a tick: x86_64, guard tree, eventful",
    "Instructions a tick: x86_64, charger",
    "Instructions a tick: x86_64, rover, steady",
    "Instructions a tick: Cortex-M0, charger",
    "Instructions a tick: Cortex-M0, rover, steady",
    "Instructions as a tree grows: x86_64, resume the last",
    "Instructions as a tree grows: x86_64, halt the last",
    "Instructions as a tree grows: Cortex-M0, resume the last",
    "Instructions as a tree grows: Cortex-M0, halt the last",
    "Flash of the vacuum cleaner on Cortex-M0, in bytes: ",
    "Flash of a wide node on Cortex-M0, in bytes: `Switch` of 240",
    "Stack of the deepest step, in bytes: ",
];
