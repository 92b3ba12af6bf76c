//! The targets that bt-core has yet to reach. Their rows are printed as missed, and fail no run.

/// How those rows begin: a table's title, and a label. Delete a line when its target is reached.
pub const UNREACHED: &[&str] = &[];
