//! Lowering, on plain data.
