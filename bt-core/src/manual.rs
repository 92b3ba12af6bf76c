//! The manual, one page a module. Start with [`syntax`] and [`nodes`].
//!
//! These modules exist only in the documentation. The package has the same pages in `docs/`.
//!
//! # Files of the repository
//!
//! Some links in the manual lead here. They stand for examples and benchmarks that are in the
//! repository and not in the package. Rest the pointer on such a link to see its path.

// The examples need crates that this one does not have, so the workspace's root compiles them.
#[cfg(not(doctest))]
bt_macros::manual!();
