// The recording, and what it says of any moment. A position is the number of changes that have
// happened, and a time is in counts from the recording's start.

const STATES = ["idle", "running", "succeeded", "failed", "halting", "halted"];

/** How many of the first `length` whole numbers pass `test`, which is true and then false. */
function countWhile(length, test) {
  let [low, high] = [0, length];
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (test(middle)) low = middle + 1;
    else high = middle;
  }
  return low;
}

class Recording {
  constructor(data) {
    this.data = data;
    this.changes = data.changes.map(([time, node, code], index) => ({ index, time, node, state: STATES[code] }));
    this.nodes = [];
    for (const [index, code] of data.initial.entries()) {
      const unknown = { parent: null, subtree: null, label: `#${index}`, step: "", description: "", pattern: "" };
      const node = data.nodes[index] ?? unknown;
      const depth = node.parent === null ? 0 : this.nodes[node.parent].depth + 1;
      const path = node.subtree === null ? node.step : `${this.nodes[node.subtree].path}/${node.step}`;
      this.nodes.push({ ...node, index, depth, path, initial: STATES[code], changes: [], starts: [] });
    }
    for (const change of this.changes) {
      this.nodes[change.node].changes.push(change);
      if (change.state === "running") this.nodes[change.node].starts.push(change);
    }
  }

  seconds(time, decimals = this.data.decimals) {
    return `${((this.data.start + time) / this.data.hz).toFixed(decimals)} s`;
  }

  /** The position after every change up to `time`. */
  positionAt(time) {
    return countWhile(this.changes.length, (index) => this.changes[index].time <= time);
  }

  /** Each node's state, and whether that is a result from before a node above it last started. */
  statesAt(position) {
    const latest = (changes) => changes[countWhile(changes.length, (at) => changes[at].index < position) - 1];
    const lastStarts = [];
    return this.nodes.map((node) => {
      const above = lastStarts[node.parent] ?? -1;
      lastStarts.push(Math.max(above, latest(node.starts)?.time ?? -1));
      const { state, time } = latest(node.changes) ?? { state: node.initial, time: 0 };
      return { state, isOld: ["succeeded", "failed", "halted"].includes(state) && time < above };
    });
  }
}

