// Changes in words, and why a node failed or was halted.

const LOSSES = ["changes that were overwritten before the link could take them", "changes in bytes that were damaged or did not arrive"];
const OWN_FAILURES = {
  Condition: "it was false",
  Probe: "it was false",
  AlwaysFailure: "it always fails",
  Timeout: "its time ran out",
  Inverter: "its child succeeded",
  ForceFailure: "it fails whatever its child gives",
};
const HALTS_AND_GOES_ON = /^(Reactive.*|WhileDoElse|Switch|Suspend|Control|Decorator)$/;

const titleOf = (node) => `#${node.index} ${node.step}`.trimEnd();
const placeOf = (node) => (node?.subtreePath ? ` in ${node.subtreePath}` : "");

/** A change's verb, and what it happened to. */
function describe(recording, change) {
  const [code, node, value] = [recording.codes[change], recording.nodeOf(change), recording.watchedBy(change)];
  if (value) return ["value", `${value.name} = ${readingAt(value, change + 1) || "unknown"}`];
  if (code === CODES.lost) return ["lost", LOSSES[recording.subjects[change]]];
  if (code === CODES.restart) return ["restarted", "the device"];
  const state = recording.stateOf(change);
  if (code >= CODES.found) return ["found", `${titleOf(node)} (${state})`];
  return [code === CODES.resumed ? "resumed" : state === "running" ? "started" : state, titleOf(node)];
}

/** Empty for a change that is neither a failure nor a halt. */
function reasonFor(recording, change) {
  if (recording.codes[change] >= CODES.found) return "";
  const state = recording.stateOf(change);
  if (state === "failed") return whyFailed(recording, change);
  return state === "halted" || state === "halting" ? whyHalted(recording, change) : "";
}

function whyFailed(recording, change) {
  const node = recording.nodeOf(change);
  const hasFailed = (child) => stateAt(recording, child, change) === "failed";
  // A `Timeout` reports only its own expiry, and not its child's failure.
  const isNamed = node.otherwise && !(node.kind === "Timeout" && node.children.some(hasFailed));
  const said = [recording.codes[change] === CODES.gaveError && "gave an Err", isNamed && `else = ${node.otherwise}`];
  if (said.some(Boolean)) return said.filter(Boolean).join(", ");

  let origin = change;
  while (recording.causes[origin] >= 0) origin = recording.causes[origin];
  if (origin !== change) return `${titleOf(recording.nodeOf(origin))} failed: ${whyFailed(recording, origin)}`;
  const child = node.children.findLast(hasFailed);
  return child ? `${titleOf(child)} keeps failing` : (OWN_FAILURES[node.kind] ?? "it returned Failure");
}

function whyHalted(recording, change) {
  const nextOf = (node) => node.changes[countBelow(node.changes, change)];
  const isNow = (other) => recording.times[other] === recording.times[change];
  const isHaltedToo = (node) =>
    stateAt(recording, node, change) === "halting" || (recording.stateOf(nextOf(node)) === "halted" && isNow(nextOf(node)));
  let top = recording.nodeOf(change);
  while (top.parent && isHaltedToo(top.parent)) top = top.parent;
  if (!top.parent) return top.index === 0 ? "the tree was halted or cancelled" : "a node above halted it";

  const by = top.parent;
  // Above a wind-down, a node is suspended only when that has ended.
  const isSuspended = recording.stateOf(nextOf(by)) === "suspended" && (isNow(nextOf(by)) || !HALTS_AND_GOES_ON.test(by.kind));
  let suspend = isSuspended ? by.parent : top === by.children[0] && by.kind === "Suspend" && by;
  while (suspend && suspend.kind !== "Suspend") suspend = suspend.parent;
  if (suspend) return `${titleOf(suspend)} suspended it`;
  if (by.kind === "Timeout") return `the time of ${titleOf(by)} ran out`;
  // What the other children did in the tick in which the halt began.
  const isWindingDown = recording.stateOf(change) === "halted" && stateAt(recording, top, change) === "halting";
  const began = isWindingDown ? lastBelow(top.changes, change) : change;
  const news = by.children.filter((child) => child !== top).map((child) => lastBelow(child.changes, began));
  const latest = news.reduce((one, other) => Math.max(one, other), -1);
  if (latest < 0 || recording.times[latest] !== recording.times[began]) return `${titleOf(by)} halted it`;
  const [verb, subject] = describe(recording, latest);
  return `${subject} ${verb}, so ${titleOf(by)} halted it`;
}

