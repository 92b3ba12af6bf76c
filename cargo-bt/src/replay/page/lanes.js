// The timeline: an axis, and a lane for each row in view. The work of a frame follows the pixels
// in view, not the number of changes.

const PENS = [
  ..."text faint grid cursor idle plot plot-area note".split(" "),
  ..."running halting suspended".split(" ").map((state) => `bar-${state}`),
  ..."succeeded failed halted".split(" ").map((state) => `mark-${state}`),
  ...Array.from({ length: BAND_COLOURS }, (_, band) => `band-${band}`),
];

function clearedPen(canvas, width, height) {
  Object.assign(canvas, { width: width * devicePixelRatio, height: height * devicePixelRatio });
  Object.assign(canvas.style, { width: `${width}px`, height: `${height}px` });
  const pen = canvas.getContext("2d");
  pen.scale(devicePixelRatio, devicePixelRatio);
  return Object.assign(pen, { font: "11px system-ui, sans-serif" });
}

function drawLanes({ recording, scale, rows, position, time }) {
  const [canvas, scroller, { axis, nameAbove }] = [byId("lanes"), byId("scroller"), rows.sizes];
  const [width, height] = [Math.max(scroller.clientWidth - canvas.offsetLeft, 1), scroller.clientHeight];
  const viewTop = Math.round(clamp(scroller.scrollTop, 0, rows.height - height));
  canvas.style.top = `${viewTop}px`;
  scale.width = Math.max(width - MARGIN.left - MARGIN.right, 1);
  const [pen, axisPen] = [clearedPen(canvas, width, height), clearedPen(byId("times"), width, axis)];
  const colours = Object.fromEntries(PENS.map((name) => [name, cssValue(name)]));
  // Lines would cross the names, where those are above the lanes.
  drawTimes(axisPen, nameAbove ? [axisPen] : [axisPen, pen], colours, scale);

  for (const row of rows.inView()) {
    const [top, room] = [row.top + nameAbove - viewTop, row.height - nameAbove];
    if (row.value) {
      drawValue(pen, colours, row.value, scale, top, room);
    } else {
      drawRuns(pen, colours, row.node, scale, top, room);
      drawMarks(pen, colours, row.node, scale, top, room, position - 1);
    }
  }
  drawNotes(pen, axisPen, colours, recording.losses, "lost", scale);
  drawNotes(pen, axisPen, colours, recording.restarts, "restart", scale);
  pen.fillStyle = colours.cursor;
  // Just beside a mark of that time, whose colour it would hide.
  pen.fillRect(scale.xOf(time) - 2, 0, 1, height);
}

function drawTimes(pen, gridPens, colours, scale) {
  const room = pen.measureText(scale.recording.clock.text(scale.recording.end)).width + 30;
  for (const [x, label] of scale.ticks(room)) {
    for (const grid of gridPens) Object.assign(grid, { fillStyle: colours.grid }).fillRect(x, 0, 1, grid.canvas.clientHeight);
    pen.fillStyle = colours.faint;
    if (x + 4 + pen.measureText(label).width < scale.right) pen.fillText(label, x + 4, 24);
  }
}

function drawRuns(pen, colours, { changes, initial }, scale, top, height) {
  const stateAfter = (count) => scale.recording.stateOf(changes[count - 1]) ?? initial;
  forEachStretch(changes, scale, (left, right, _, after) => {
    if (!isActive(stateAfter(after))) return;
    pen.fillStyle = colours[`bar-${stateAfter(after)}`];
    pen.fillRect(left, top + 5, right - left, height - 10);
  });
}

function drawMarks(pen, colours, node, scale, top, height, chosen) {
  for (const { change, x, isCrowded } of marksOf(node, scale)) {
    pen.fillStyle = colours[`mark-${scale.recording.stateOf(change)}`];
    const inset = change === chosen ? 0 : 3;
    pen.fillRect(x - 1, top + inset, MARK, height - 2 * inset);
    if (!isCrowded) continue;
    pen.fillStyle = colours.text;
    pen.fillRect(x - 1, top + 1, MARK, 2);
  }
}

/** A dashed line across all lanes. Where they crowd, only some have their word. */
function drawNotes(pen, axisPen, colours, changes, word, scale) {
  let wordsEnd = -Infinity;
  pen.strokeStyle = axisPen.fillStyle = colours.note;
  pen.setLineDash([4, 4]);
  pen.beginPath();
  for (let at = scale.countBefore(changes, 0); at < changes.length; ) {
    const x = scale.xOf(scale.recording.times[changes[at]]);
    if (x > scale.right) break;
    pen.moveTo(x + 0.5, 0);
    pen.lineTo(x + 0.5, byId("scroller").clientHeight);
    if (x > wordsEnd) {
      axisPen.fillText(word, x, 11);
      wordsEnd = x + 8 + axisPen.measureText(word).width;
    }
    at = Math.max(scale.countBefore(changes, x + 4), at + 1);
  }
  pen.stroke();
}

