//! `Suspend` and `Using`, and what a branch that may be resumed has in place of `Finally`.

use crate::additions::Addition;
use crate::random::{Errors, Place, Writer};

impl Writer {
    pub fn suspend(&mut self, place: Place) -> String {
        let fallible = if place.errors == Errors::Refused { "|_| probe(#)" } else { "|_| read(#)" };
        let with_local =
            if place.sees_local { "|_| { local.touch(); probe(#) }" } else { "|_| probe(#)" };
        // The mode changes less often than an answer, so those suspensions are longer.
        let asks = self.one_of(&["|w| w.mode == 1", "|w| w.mode == 1", with_local, fallible]);
        let asks = asks.replace('#', &self.number().to_string());
        let below = Place { depth: place.depth.saturating_sub(1), resumable: true, ..place };
        let work = if below.depth == 0 { self.leaf(below) } else { self.inner(below) };
        let meanwhile = if self.dice.u8(..3) > 0 { self.child(place) } else { String::new() };
        format!("Suspend(while = {asks}) {{ {work}, {meanwhile} }}")
    }

    pub fn with_wind_down(&mut self, place: Place) -> String {
        if self.adds(Addition::Suspension, 2) {
            let [set_up, work, wind_down] = [(); 3].map(|()| self.child(place));
            return format!("Using {{ {set_up}, {work}, {wind_down} }}");
        }
        let work = if place.resumable { self.leaf(place) } else { self.child(place) };
        format!("Finally {{ {work}, {} }}", self.child(place))
    }
}
