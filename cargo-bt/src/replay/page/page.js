// The rows, the log and the controls. A dump's texts reach the page only as `textContent`.

const byId = (id) => document.getElementById(id);
const recording = new Recording(JSON.parse(byId("data").textContent));
const { changes, nodes, data } = recording;
const lanes = new Lanes(byId("lanes"), recording);
const scroller = byId("scroller");
const LOG_LINES = 7;

let position = changes.length;
let time = data.duration;
/** What the filter leaves. */
let shown = { nodes, changes };

function element(tag, className, ...children) {
  const made = Object.assign(document.createElement(tag), { className });
  made.append(...children);
  return made;
}

function makeRow(node) {
  const kind = node.description === node.label ? "" : node.description;
  const isBare = kind.startsWith(`${node.label}(`);
  const name = element(
    "div",
    "name",
    element("span", "index", String(node.index)),
    element("span", "indent"),
    element("span", "pattern", node.pattern && `${node.pattern} =>`),
    element("span", "label", isBare ? kind : node.label),
    element("span", "kind", isBare ? "" : kind),
    element("span", "state"),
  );
  name.title = node.path;
  name.style.setProperty("--depth", node.depth);
  return Object.assign(element("div", "node", name), { role: "treeitem", ariaLevel: node.depth + 1 });
}

function makeLogLine(change) {
  if (!change) return element("li", "");
  const line = element(
    "li",
    change.index < position ? "" : "later",
    element("span", "time", recording.seconds(change.time)),
    element("span", "verb", change.state === "running" ? "started" : change.state),
    element("span", "path", `#${change.node} ${nodes[change.node].path}`),
  );
  line.dataset.state = change.state;
  if (change.index === position - 1) line.ariaCurrent = "step";
  line.onclick = () => goTo(change);
  return line;
}

/** How many of the changes shown have happened. */
function shownSoFar() {
  return countWhile(shown.changes.length, (at) => shown.changes[at].index < position);
}

function drawLanes() {
  lanes.draw(shown.nodes, scroller, time);
}

function draw() {
  for (const [index, { state, isOld }] of recording.statesAt(position).entries()) {
    const row = rows[index];
    if (row.dataset.state !== state) {
      row.dataset.state = state;
      row.querySelector(".state").textContent = state === "idle" ? "" : state;
    }
    row.classList.toggle("old", isOld);
    row.classList.toggle("changed", index === changes[position - 1]?.node);
  }
  const first = shownSoFar() - Math.ceil(LOG_LINES / 2);
  const lines = Array.from({ length: LOG_LINES }, (_, line) => makeLogLine(shown.changes[first + line]));
  byId("log").replaceChildren(...lines);
  byId("slider").value = position;
  byId("clock").value = byId("slider").ariaValueText = recording.seconds(time);
  drawLanes();
}

function seek(newPosition, newTime) {
  [position, time] = [newPosition, newTime];
  lanes.reveal(time);
  draw();
}

/** Goes to just after `change`, if there is one, and brings its node into view. */
function goTo(change) {
  if (!change) return;
  const top = shown.nodes.indexOf(nodes[change.node]) * ROW;
  if (top >= 0 && (top < scroller.scrollTop || top + ROW > scroller.scrollTop + scroller.clientHeight)) {
    scroller.scrollTop = top - scroller.clientHeight / 2;
  }
  seek(change.index + 1, change.time);
}

/** Goes to the nearest change shown, in a `direction` of 1 or -1, whose place passes `test`. */
function move(direction, test) {
  const isAhead = ({ index }) => (index + 1 - position) * direction > 0;
  for (let at = shownSoFar() - (direction < 0); shown.changes[at]; at += direction) {
    if (isAhead(shown.changes[at]) && test(at)) return goTo(shown.changes[at]), true;
  }
  return false;
}

function step(direction, isByTick) {
  const endsTick = (at) => shown.changes[at + 1]?.time !== shown.changes[at].time;
  if (move(direction, (at) => !isByTick || endsTick(at))) return;
  if (direction < 0) seek(0, 0);
  else seek(changes.length, data.duration);
}

/** A failure or halt spreads through the tree within a tick. This stops where it begins. */
function jumpToTrouble(direction) {
  const isTrouble = (change) => ["failed", "halting", "halted"].includes(change?.state);
  move(direction, (at) => {
    const [before, change] = [shown.changes[at - 1], shown.changes[at]];
    return isTrouble(change) && !(isTrouble(before) && before.time === change.time);
  });
}

function zoom(factor, around = time) {
  lanes.zoom(factor, around);
  drawLanes();
}

function filter(text) {
  const matches = nodes.map((node) => `#${node.index} ${node.path}`.toLowerCase().includes(text.toLowerCase()));
  for (const [index, row] of rows.entries()) row.hidden = !matches[index];
  shown = { nodes: nodes.filter(({ index }) => matches[index]), changes: changes.filter(({ node }) => matches[node]) };
  draw();
}

const xInLanes = (event) => event.clientX - lanes.canvas.getBoundingClientRect().left;

function scrub(event) {
  if (event.buttons !== 1 || xInLanes(event) < 0 || event.clientX >= scroller.clientWidth) return;
  event.preventDefault();
  const pointed = Math.max(0, Math.min(Math.round(lanes.timeAt(xInLanes(event))), data.duration));
  seek(recording.positionAt(pointed), pointed);
}

function turnWheel(event) {
  if (xInLanes(event) < 0) return;
  const sideways = event.shiftKey ? event.deltaX || event.deltaY : event.deltaX;
  if (event.ctrlKey || event.metaKey) {
    zoom(1.005 ** -event.deltaY, lanes.timeAt(xInLanes(event)));
  } else if (event.shiftKey || Math.abs(sideways) > Math.abs(event.deltaY)) {
    lanes.panTo(lanes.timeAt(MARGIN + sideways));
    drawLanes();
  } else {
    return;
  }
  event.preventDefault();
}

const KEYS = {
  ArrowLeft: (event) => step(-1, event.shiftKey),
  ArrowRight: (event) => step(1, event.shiftKey),
  Home: () => seek(0, 0),
  End: () => seek(changes.length, data.duration),
  p: () => jumpToTrouble(-1),
  n: () => jumpToTrouble(1),
  "-": () => zoom(1 / 2),
  "+": () => zoom(2),
  "=": () => zoom(2),
};

function pressKey(event) {
  if (event.target === byId("filter")) {
    if (event.key === "Enter") event.target.blur();
  } else if (Object.hasOwn(KEYS, event.key) && !(event.ctrlKey || event.metaKey || event.altKey)) {
    event.preventDefault();
    KEYS[event.key](event);
  }
}

const rows = nodes.map(makeRow);
for (const row of rows) byId("tree").append(row);
byId("title").textContent = data.nodes[0]?.label ?? "Replay";
document.title = `${byId("title").textContent} – cargo bt replay`;
byId("summary").textContent =
  `${nodes.length.toLocaleString("en")} nodes, ${changes.length.toLocaleString("en")} changes, ` +
  `${recording.seconds(0)} to ${recording.seconds(data.duration)}` +
  (data.wrapped ? "; earlier changes were overwritten" : "");
byId("warnings").append(...data.warnings.map((warning) => element("p", "", `Warning: ${warning}`)));

const BUTTONS = { "previous-trouble": "p", previous: "ArrowLeft", next: "ArrowRight", "next-trouble": "n", "zoom-out": "-", "zoom-in": "+" };
for (const [id, key] of Object.entries(BUTTONS)) byId(id).onclick = KEYS[key];
// Or the slider would shift under the pointer as the time gains a digit.
document.body.style.setProperty("--time", `${recording.seconds(data.duration).length}ch`);
byId("slider").max = changes.length;
byId("slider").oninput = ({ target }) => (target.valueAsNumber ? goTo(changes[target.valueAsNumber - 1]) : seek(0, 0));
byId("filter").oninput = ({ target }) => filter(target.value);
for (const area of [byId("heads"), scroller]) {
  area.onpointerdown = area.onpointermove = scrub;
  area.addEventListener("wheel", turnWheel, { passive: false });
}
scroller.onscroll = drawLanes;
document.onkeydown = pressKey;
new ResizeObserver(drawLanes).observe(scroller);
draw();
