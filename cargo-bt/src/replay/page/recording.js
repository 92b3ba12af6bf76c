// The recording, with lists that find each node's changes. A change is its index, a position is
// the number of changes that have happened, and a time is in counts.

const STATES = { 0: "idle", 1: "running", 2: "succeeded", 3: "failed", 4: "halting", 5: "halted", 6: "failed", 14: "suspended", 22: "running" };
const CODES = { gaveError: 6, value: 7, resumed: 22, found: 32, lost: 64, restart: 65 };
const isActive = (state) => state === "running" || state === "halting" || state === "suspended";

class TreeNode {
  children = [];
  changes = [];
  ends = [];
  failures = [];
  halts = [];
  /** The first change of each run, at or below it. A run within a tick may have no start. */
  runs = [];
  // As of the last change that has been added.
  runTime = NaN;
  childFailure = -1;
  childHalt = -1;

  /** `written` is missing without an outline. */
  constructor(index, initial, written, earlier) {
    const { parent, subtree, kind = "", label = `#${index}`, step = "", description = "", pattern = "", otherwise = "" } = written ?? {};
    Object.assign(this, { index, initial, state: initial, kind, label, step, description, pattern, otherwise });
    this.parent = earlier[parent];
    this.parent?.children.push(this);
    this.depth = this.parent ? this.parent.depth + 1 : 0;
    this.subtreePath = earlier[subtree]?.path ?? "";
    this.path = this.subtreePath ? `${this.subtreePath}/${step}` : step;
    this.name = written && description !== label ? `${this.path}: ${description}` : this.path;
  }
}

class Recording {
  constructor(data) {
    const { start, first, wrapped, warnings } = data;
    Object.assign(this, { start, end: start, first, wrapped, warnings, clock: new Clock(data) });
    Object.assign(this, { times: [], codes: [], subjects: [], losses: [], restarts: [] });
    /** The failures, halts and restarts. For each change, the one that it only follows from, or -1. */
    Object.assign(this, { troubles: [], causes: [] });
    this.nodes = [];
    for (const [index, code] of data.states.entries()) this.nodes.push(new TreeNode(index, STATES[code], data.nodes[index], this.nodes));
    this.values = data.readings.map((initial, slot) => {
      const [node, name] = data.values[slot] ?? [null, `[${slot}]`];
      const value = { slot, name, node: this.nodes[node], initial, changes: [], texts: [], numbers: [], bands: new Map() };
      return widen(Object.assign(value, { least: Infinity, most: -Infinity }), numberIn(initial));
    });
    this.append(data.news);
  }

  append(news) {
    let [time, readings] = [0, 0];
    for (let at = 0; at < news.codes.length; at++) {
      const [change, code, subject] = [this.length, news.codes[at], news.subjects[at]];
      this.times.push((time += news.times[at]));
      this.codes.push(code);
      this.subjects.push(subject);
      this.causes.push(-1);
      if (code === CODES.value) this.addReading(this.values[subject], change, news.readings[readings++]);
      else if (code === CODES.lost) this.losses.push(change);
      else if (code === CODES.restart) this.addRestart(change, subject);
      else this.addState(this.nodes[subject], change);
    }
    this.end = news.end;
  }

  addReading(value, change, text) {
    value.changes.push(change);
    value.texts.push(text);
    value.numbers.push(numberIn(text));
    widen(value, value.numbers.at(-1));
    // Numbered as they come, so that the first few texts all differ in colour.
    if (text.startsWith('"') && !value.bands.has(text)) value.bands.set(text, value.bands.size + 1);
  }

  addRestart(change, reading) {
    this.clock.boots.push({ time: this.times[change], reading });
    this.restarts.push(change);
    this.troubles.push(change);
  }

  addState(node, change) {
    const [state, time] = [this.stateOf(change), this.times[change]];
    if (this.codes[change] < CODES.found) {
      for (let above = node; above; above = above.parent) {
        if (isActive(above.state) || above.runTime === time) continue;
        above.runs.push(change);
        above.runTime = time;
      }
      if (state === "failed") this.addFailure(node, change);
      if (state === "halted") this.addHalt(node, change);
      if (!isActive(state)) node.ends.push(change);
    }
    if (!isActive(state)) {
      node.runTime = NaN;
      node.childFailure = node.childHalt = -1;
    }
    node.changes.push(change);
    node.state = state;
  }

  addFailure(node, change) {
    if (node.childFailure >= 0 && this.nodeOf(node.childFailure).state === "failed") this.causes[change] = node.childFailure;
    if (node.parent) node.parent.childFailure = change;
    node.failures.push(change);
    this.troubles.push(change);
  }

  addHalt(node, change) {
    const isSameHalt = node.childHalt >= 0 && (node.state === "halting" || this.times[node.childHalt] === this.times[change]);
    if (isSameHalt) this.causes[change] = node.childHalt;
    if (node.parent) node.parent.childHalt = change;
    node.halts.push(change);
    this.troubles.push(change);
  }

  get length() {
    return this.codes.length;
  }

  /** The state into which a change puts its node, if it is a node's. */
  stateOf(change) {
    return this.codes[change] < CODES.lost ? STATES[this.codes[change] % CODES.found] : undefined;
  }

  nodeOf(change) {
    return this.stateOf(change) && this.nodes[this.subjects[change]];
  }

  watchedBy(change) {
    return this.codes[change] === CODES.value ? this.values[this.subjects[change]] : undefined;
  }

  /** The position after every change up to `time`. */
  positionAt(time) {
    return countWhile(this.length, (change) => this.times[change] <= time);
  }
}

/** A reading is written as in Rust source, so a text is in quotes and no number. */
const numberIn = (text) => (text === "" ? NaN : Number(text));

function widen(value, number) {
  if (Number.isFinite(number)) [value.least, value.most] = [Math.min(value.least, number), Math.max(value.most, number)];
  return value;
}

