// The texts around the timeline: the failures and halts, the values, the changes and the notices.

const LISTED = 100;
const LOG_REACH = 4;

function makeLine(viewer, change, withReason) {
  const { recording } = viewer;
  const [verb, subject] = describe(recording, change);
  const button = element(
    "button",
    "line",
    element("span", "time", recording.clock.text(recording.times[change])),
    element("span", "verb", verb),
    element("span", "path", subject, element("small", "", placeOf(recording.nodeOf(change)))),
  );
  if (withReason) button.append(element("span", "reason", reasonFor(recording, change)));
  button.title = subject + placeOf(recording.nodeOf(change));
  button.dataset.state = recording.stateOf(change) ?? "idle";
  button.onclick = () => viewer.goTo(change);
  return element("li", "", button);
}

function fillLines(viewer, list, changes, withReason) {
  fill(list, changes, (change) => makeLine(viewer, change, withReason), (line, change) => {
    line.ariaCurrent = change === viewer.position - 1 ? "step" : null;
    line.classList.toggle("later", change >= viewer.position);
  });
}

/** The list has one page of them at a time. */
function drawTroubles(viewer) {
  const { stops, tally, listedFrom } = viewer;
  const counts = [counted(tally.failed, "failure"), counted(tally.halted, "halt")];
  setText(byId("trouble-count"), counts.join(", "));
  fillLines(viewer, byId("troubles"), stops.slice(listedFrom, listedFrom + LISTED), true);
  const [earlier, later] = [listedFrom, stops.length - listedFrom - LISTED];
  Object.assign(byId("earlier"), { hidden: earlier <= 0, textContent: `${earlier.toLocaleString("en")} earlier` });
  Object.assign(byId("later"), { hidden: later <= 0, textContent: `${later.toLocaleString("en")} later` });
}

function revealTrouble(viewer) {
  const [panel, list] = [byId("trouble-scroller"), byId("troubles")];
  const line = viewer.follows ? list.lastChild : list.querySelector("[aria-current]");
  if (!line) return;
  panel.scrollTop = clamp(panel.scrollTop, line.offsetTop + line.offsetHeight - panel.clientHeight, line.offsetTop);
}

function drawValues({ recording, position, time }) {
  byId("values-panel").hidden = byId("values-tab").hidden = !recording.values.length;
  const make = ({ name, node }) => {
    const parts = [element("span", "path", name), element("span", "reading"), element("span", "before")];
    return Object.assign(element("li", "", ...parts), { title: node ? titleOf(node) + placeOf(node) : "" });
  };
  fill(byId("values"), recording.values, make, (line, value) => {
    const { now, before } = readingsAround(recording, value, position, time);
    setText(line.children[1], now || "unknown");
    setText(line.children[2], before && `was ${before}`);
  });
}

function drawLog(viewer) {
  const around = (from, direction) => {
    const found = [];
    for (let at = from; found.length < LOG_REACH && (at = viewer.findShown(at, direction)) >= 0; at += direction) found.push(at);
    return found;
  };
  fillLines(viewer, byId("log"), [...around(viewer.position - 1, -1).reverse(), ...around(viewer.position, 1)], false);
}

/** What the chosen node last did, and why. */
function drawDetail({ recording, node, position }) {
  const change = node ? lastBelow(node.changes, position) : -1;
  const state = node && stateAt(recording, node, position);
  const when = change < 0 ? "" : ` ${isActive(state) ? "since" : "at"} ${recording.clock.text(recording.times[change])}`;
  const reason = change < 0 ? "" : reasonFor(recording, change);
  const text = node ? `${titleOf(node)}${placeOf(node)}: ${state}${when}${reason && `; ${reason}`}` : "Choose a failure, a mark or a node to see why.";
  setText(byId("detail"), (byId("detail").title = text));
}

function drawHeading({ recording }) {
  const { nodes, clock, start, end, losses, restarts } = recording;
  const title = nodes[0]?.kind ? nodes[0].label : "Replay";
  setText(byId("title"), title);
  document.title = `${title} – cargo bt`;
  const span = `${clock.text(start)} to ${clock.text(end)}${recording.wrapped ? "; earlier changes are gone" : ""}`;
  setText(byId("summary"), `${counted(nodes.length, "node")}, ${counted(recording.length, "change")}, ${span}`);

  const times = (changes) => (changes.length > 1 ? ` ${counted(changes.length, "time")}` : "");
  const lastAt = (changes) => `${changes.length > 1 ? ", last" : ""} at ${clock.text(recording.times[changes.at(-1)])}`;
  const notices = [
    ...recording.warnings.map((warning) => `Warning: ${warning}`),
    restarts.length && `The device restarted${times(restarts)}.`,
    losses.length && `Changes were lost${times(losses)}${lastAt(losses)}. States may be out of date until they are next sent.`,
  ];
  fill(byId("warnings"), notices.filter(Boolean), (notice) => element("p", "", notice), () => {});
}

function drawPanels(viewer) {
  for (const draw of [drawHeading, drawTroubles, drawValues, drawLog, drawDetail]) draw(viewer);
}

