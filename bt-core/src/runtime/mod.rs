//! What the code that `bt!` emits calls: the traits between trees, and plain functions for all that
//! does not depend on a tree's shape. Each module uses only those listed before it.

pub mod marks;

pub mod wide;

pub mod steps;

pub mod notices;

pub mod store;

pub mod locals;

pub mod listener;

pub mod nesting;

pub mod pass;

pub mod spares;

pub mod setting;

pub mod layer;

pub mod env;

pub mod forward;

pub mod steering;

pub mod halting;

pub mod lanes;

pub mod code;

pub mod root;

pub mod orders;

pub mod own_layers;

pub mod later;

pub mod rivals;

pub mod remade;

pub mod placement;

pub mod stocked;

pub mod pinned;

pub mod node;

pub mod children;

pub mod errors;

pub mod hooks;

pub mod counts;

pub mod length;

pub mod time;

pub mod beat;

pub mod held;

pub mod futures;

pub mod way;

pub mod lens;

pub mod edge;

pub mod subtree;

pub mod view;

pub mod unnamed_view;

pub mod revisit;

pub mod outermost;

pub mod steered;
