//! Turns the search for one of many children into a jump through a table.

use core::ops::ControlFlow;

use super::mark::{Entry, narrow};
use super::pass::{Edge, Pass, Selection};
use crate::Status;

/// For so many `children`, with so many `nodes` in all. With few, or with any that is not a leaf,
/// a table takes more flash than the search.
pub const fn is_worth_a_table(children: usize, nodes: usize) -> bool {
    children >= 64 && nodes == children
}

/// Takes a pass over the child that has a mark, and over all after it.
pub struct Jump<'a, P> {
    pass: &'a mut P,
    /// Children that end before this mark are skipped.
    least_end: usize,
}

impl<'a, P> Jump<'a, P> {
    #[inline(always)]
    pub fn to(mark: usize, pass: &'a mut P) -> Self {
        Self { pass, least_end: successor(narrow(mark)) }
    }
}

impl<P> Selection for Jump<'_, P> {
    #[inline(always)]
    fn in_front(&self, _: Edge, end: Edge) -> bool {
        self.least_end <= end.mark
    }
}

impl<P: Pass> Pass for Jump<'_, P> {
    #[inline(always)]
    fn enter(&self, start: Edge, end: Edge) -> Entry<'_> {
        self.pass.enter(start, end)
    }

    #[inline(always)]
    fn leave(&mut self, end: Edge, status: Status) -> ControlFlow<()> {
        // Ends the search, so that the optimiser need not carry it past this child.
        self.least_end = 0;
        self.pass.leave(end, status)
    }
}

/// `mark + 1`, by a `match` with an arm for every mark.
///
/// The optimiser follows each arm through the comparisons that use the result, which leaves a jump
/// table. It would remove a `match` that gave `mark` itself before it got that far.
#[inline(always)]
fn successor(mark: u8) -> usize {
    macro_rules! arms {
        ($($each:literal)*) => { match mark { $($each => $each + 1,)* } };
    }
    arms! {
        0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16 17 18 19 20 21 22 23 24 25 26 27 28 29 30 31 32 33
        34 35 36 37 38 39 40 41 42 43 44 45 46 47 48 49 50 51 52 53 54 55 56 57 58 59 60 61 62 63 64
        65 66 67 68 69 70 71 72 73 74 75 76 77 78 79 80 81 82 83 84 85 86 87 88 89 90 91 92 93 94 95
        96 97 98 99 100 101 102 103 104 105 106 107 108 109 110 111 112 113 114 115 116 117 118 119
        120 121 122 123 124 125 126 127 128 129 130 131 132 133 134 135 136 137 138 139 140 141 142
        143 144 145 146 147 148 149 150 151 152 153 154 155 156 157 158 159 160 161 162 163 164 165
        166 167 168 169 170 171 172 173 174 175 176 177 178 179 180 181 182 183 184 185 186 187 188
        189 190 191 192 193 194 195 196 197 198 199 200 201 202 203 204 205 206 207 208 209 210 211
        212 213 214 215 216 217 218 219 220 221 222 223 224 225 226 227 228 229 230 231 232 233 234
        235 236 237 238 239 240 241 242 243 244 245 246 247 248 249 250 251 252 253 254 255
    }
}
