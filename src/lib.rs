//! Owns the examples and tests.
