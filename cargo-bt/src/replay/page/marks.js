// Where the ends of a node's runs are drawn. A click looks in the same list, so it finds what it
// points at.

const MARK = 3;
const MARK_PITCH = MARK + 1;
const MOST_SIDE_BY_SIDE = 6;

/** Each mark in view, from left to right, as its change and the pixel of its middle. */
function marksOf(node, scale) {
  const { times } = scale.recording;
  const marks = [];
  for (let at = scale.countBefore(node.ends, 0); at < node.ends.length; ) {
    const x = scale.xOf(times[node.ends[at]]);
    if (x > scale.right) break;
    // Those that would hide each other stand side by side, as far as there is room.
    const after = Math.max(scale.countBefore(node.ends, x + MARK_PITCH), at + 1);
    const limit = after < node.ends.length ? scale.xOf(times[node.ends[after]]) : Infinity;
    const room = clamp(Math.floor((Math.min(limit, scale.right + 2) - x) / MARK_PITCH), 1, MOST_SIDE_BY_SIDE);
    for (const [place, change] of mostTelling(node, at, after, room).entries()) {
      marks.push({ change, x: x + place * MARK_PITCH, isCrowded: after - at > room });
    }
    at = after;
  }
  return marks;
}

/** At most `room` of the node's ends from `from` up to `to`: a failure first, then a halt. */
function mostTelling(node, from, to, room) {
  if (to - from <= room) return node.ends.slice(from, to);
  const [first, last] = [node.ends[from], node.ends[to - 1]];
  const firstOf = (changes) => changes[countBelow(changes, first)];
  const candidates = [firstOf(node.failures), firstOf(node.halts), last, ...node.ends.slice(from, from + room)];
  const chosen = [...new Set(candidates)].filter((change) => change <= last).slice(0, room);
  return chosen.sort((one, other) => one - other);
}

/** The change whose mark is nearest to `x`, if one is within `reach` pixels. */
function markNear(node, scale, x, reach) {
  const distance = (mark) => Math.abs(mark.x + 0.5 - x);
  const near = marksOf(node, scale).filter((mark) => distance(mark) <= reach);
  return near.sort((one, other) => distance(one) - distance(other))[0]?.change;
}

