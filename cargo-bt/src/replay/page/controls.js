// The buttons, their keys, and the fields.

function zoomBy(viewer, factor) {
  const { from, span } = viewer.scale;
  viewer.scale.zoom(factor, clamp(viewer.time, from, from + span));
  viewer.draw();
}

function turnPage(viewer, direction) {
  viewer.follows = false;
  viewer.listedFrom = Math.max(viewer.listedFrom + direction * LISTED, 0);
  viewer.draw();
  byId("trouble-scroller").scrollTop = direction > 0 ? 0 : byId("trouble-scroller").scrollHeight;
}

/** By the id of its button: the keys, and what it does. */
const COMMANDS = {
  start: [["Home"], (viewer) => viewer.seekStart()],
  "previous-trouble": [["p"], (viewer) => viewer.jump(-1)],
  previous: [["ArrowLeft"], (viewer, event) => viewer.step(-1, event.shiftKey)],
  next: [["ArrowRight"], (viewer, event) => viewer.step(1, event.shiftKey)],
  "next-trouble": [["n"], (viewer) => viewer.jump(1)],
  end: [["End"], (viewer) => viewer.seekEnd()],
  "zoom-out": [["-"], (viewer) => zoomBy(viewer, 1 / 2)],
  "zoom-in": [["+", "="], (viewer) => zoomBy(viewer, 2)],
  fit: [["0"], (viewer) => (viewer.scale.fit(), viewer.draw())],
  follow: [["f"], (viewer) => IS_LIVE && (viewer.follows ? viewer.seekEnd() : viewer.follow())],
  earlier: [[], (viewer) => turnPage(viewer, -1)],
  later: [[], (viewer) => turnPage(viewer, 1)],
};

function pressKey(viewer, event) {
  if (event.target === byId("filter") || event.target === byId("clock")) {
    if (event.key === "Enter" || event.key === "Escape") event.target.blur();
    return;
  }
  const [, run] = Object.values(COMMANDS).find(([keys]) => keys.includes(event.key)) ?? [];
  if (!run || event.ctrlKey || event.metaKey || event.altKey) return;
  event.preventDefault();
  run(viewer, event);
}

function typeTime(viewer, { target }) {
  const time = viewer.recording.clock.parse(target.value, viewer.time);
  if (Number.isNaN(time)) {
    target.ariaInvalid = true;
    setText(byId("detail"), "Type a time such as 12.5, 500ms, 1:02:03.5 or 1h 2min.");
  } else {
    viewer.seekTime(time);
  }
}

function drawControls({ recording, position, time, follows }) {
  const [slider, clock, text] = [byId("slider"), byId("clock"), recording.clock.text(time)];
  Object.assign(slider, { max: recording.length, value: position, ariaValueText: text });
  if (document.activeElement !== clock) Object.assign(clock, { value: text, ariaInvalid: null });
  // Or the slider would shift under the pointer as the time gains a digit.
  const widest = Math.max(text.length, recording.clock.text(recording.end).length, recording.clock.decimals + 5);
  document.body.style.setProperty("--time", `${widest}ch`);
  setText(byId("follow"), follows ? "Pause" : "Follow");
}

function listenToControls(withViewer) {
  for (const [id, [, run]] of Object.entries(COMMANDS)) byId(id).onclick = withViewer(run);
  document.onkeydown = withViewer(pressKey);
  byId("slider").oninput = withViewer((viewer, { target }) => {
    if (target.valueAsNumber) viewer.goTo(target.valueAsNumber - 1);
    else viewer.seekStart();
  });
  byId("clock").onchange = withViewer(typeTime);
  byId("clock").onfocus = ({ target }) => target.select();
  byId("filter").oninput = withViewer((viewer, { target }) => {
    viewer.setFilter(target.value);
    viewer.catchUp();
  });
  for (const tab of byId("tabs").children) {
    tab.onclick = () => {
      for (const other of byId("tabs").children) other.ariaPressed = other === tab;
      document.body.dataset.tab = tab.id;
    };
  }
}

