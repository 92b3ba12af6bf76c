// What a recording says of one position.

function stateAt(recording, node, position) {
  return recording.stateOf(lastBelow(node.changes, position)) ?? node.initial;
}

/** Whether a node shows a result from before the recording, or from an earlier run of a node above. */
function isOldResult(recording, node, position) {
  const state = stateAt(recording, node, position);
  if (state === "idle" || isActive(state)) return false;
  const change = lastBelow(node.changes, position);
  if (change < 0) return true;
  for (let above = node.parent; above; above = above.parent) {
    if (lastBelow(above.runs, position) > change) return true;
  }
  return false;
}

/** The text of a value, which is empty if it is not known. */
function readingAt(value, position) {
  return value.texts[countBelow(value.changes, position) - 1] ?? value.initial;
}

/**
 * A value at a moment, and what it was before if that tick changes it. A `Watch` reads after its
 * child's tick, so the reading that explains a failure comes after the failure.
 */
function readingsAround(recording, value, position, time) {
  const isChosen = recording.watchedBy(position - 1) === value && recording.times[position - 1] === time;
  const now = readingAt(value, isChosen || position === 0 ? position : recording.positionAt(time));
  const before = readingAt(value, recording.positionAt(time - 1));
  return { now, before: before === now ? "" : before };
}

