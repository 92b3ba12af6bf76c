use crate::{Event, NodeId, Observer, Value};

macro_rules! tuples {
    ($(($($observer:ident $index:tt),*))*) => {$(
        /// Each observer gets every event, from left to right.
        #[diagnostic::do_not_recommend]
        impl<$($observer: Observer + ?Sized),*> Observer for ($(&mut $observer,)*) {
            // Every node of the tree calls this in several places.
            #[inline(never)]
            fn on_event(&mut self, node: NodeId, event: Event) {
                $(self.$index.on_event(node, event);)*
            }

            fn on_value(&mut self, node: NodeId, index: usize, value: Value<'_>) {
                $(self.$index.on_value(node, index, value);)*
            }

            fn on_error(&mut self, node: NodeId) {
                $(self.$index.on_error(node);)*
            }
        }
    )*};
}

tuples! {
    (A 0, B 1)
    (A 0, B 1, C 2)
    (A 0, B 1, C 2, D 3)
    (A 0, B 1, C 2, D 3, E 4)
    (A 0, B 1, C 2, D 3, E 4, F 5)
}
