//! What the code that `bt!` emits calls: the traits between trees, and plain functions for all that
//! does not depend on a tree's shape. The modules are listed in an order to read them in.

pub mod marks;

pub mod listener;

pub mod nesting;

pub mod pass;

pub mod phases;

pub mod env;

pub mod store;

pub mod code;

pub mod orders;

pub mod suspending;

pub mod remade;

pub mod node;

pub mod layers;

pub mod children;

pub mod errors;

pub mod hooks;

pub mod counts;

pub mod time;

pub mod held;

pub mod futures;

pub mod subtree;

pub mod view;

pub mod revisit;

pub mod outermost;
