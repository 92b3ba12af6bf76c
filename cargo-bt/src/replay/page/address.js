// Keeps the moment, the node, the filter and the zoom in the address, so that it can be handed on.

/** Browsers refuse more than 100 changes of the address in 30 s. */
const ADDRESS_BUDGET = { most: 40, perSecond: 2 };
const budget = { left: ADDRESS_BUDGET.most, since: performance.now(), timer: undefined };

function addressOf({ recording, position, time, node, filter, scale, follows }) {
  const parts = new URLSearchParams();
  const isAtEnd = position === recording.length && time === recording.end;
  if (!follows && (IS_LIVE || !isAtEnd)) {
    // Counted from the start of the run, so it holds after the oldest changes have gone.
    parts.set("change", recording.first + position);
    if (time !== (recording.times[position - 1] ?? recording.start)) parts.set("time", time);
  }
  if (node) parts.set("node", node.index);
  if (filter) parts.set("filter", filter);
  if (scale.isZoomed && !follows) parts.set("zoom", `${Math.round(scale.from)}-${Math.round(scale.from + scale.span)}`);
  return String(parts);
}

function writeAddress(viewer) {
  clearTimeout(budget.timer);
  const address = addressOf(viewer);
  if (address === location.hash.slice(1)) return;
  const now = performance.now();
  budget.left = Math.min(budget.left + ((now - budget.since) / 1000) * ADDRESS_BUDGET.perSecond, ADDRESS_BUDGET.most);
  budget.since = now;
  if (budget.left < 1) {
    budget.timer = setTimeout(() => writeAddress(viewer), 100);
  } else {
    budget.left--;
    history.replaceState(null, "", address ? `#${address}` : location.href.split("#")[0]);
  }
}

/** Takes what it can from an address, which may have been typed or be for another run. */
function readAddress(viewer, address) {
  const { recording, scale } = viewer;
  const parts = new URLSearchParams(address);
  const whole = (text) => (/^\d+$/.test(text) ? Number(text) : undefined);
  const [change, time, node] = ["change", "time", "node"].map((name) => whole(parts.get(name)));
  const [from, to] = (parts.get("zoom") ?? "").split("-").map(whole);
  viewer.setFilter(parts.get("filter") ?? "");
  byId("filter").value = viewer.filter;
  viewer.node = recording.nodes[node];
  // The rows can scroll only once the notices above them have their height.
  drawHeading(viewer);
  viewer.rows.reveal(viewer.node);
  if (from < to) scale.show(from, to - from);
  else scale.fit();

  if (change !== undefined) {
    const position = clamp(change - recording.first, 0, recording.length);
    const [earliest, latest] = [recording.times[position - 1] ?? recording.start, recording.times[position] ?? recording.end];
    viewer.seek(position, clamp(time ?? earliest, earliest, latest));
  } else if (time !== undefined) {
    viewer.seekTime(time);
  } else if (IS_LIVE) {
    viewer.follow();
  } else {
    [viewer.position, viewer.time] = [recording.length, recording.end];
    viewer.draw();
  }
}

