// The lane of a value: a plot of its numbers, or bands for its texts and booleans.

const BAND_COLOURS = 6;

/** Calls `draw(left, right, first, after)` for each stretch of pixels, with the places in `changes`
 * of those in its first pixel. The rest of the stretch has none. */
function forEachStretch(changes, scale, draw) {
  const { start, end, times } = scale.recording;
  const last = Math.min(scale.xOf(end), scale.right);
  let x = Math.max(scale.xOf(start), 0);
  for (let first = scale.countBefore(changes, x); x <= last; ) {
    const after = scale.countBefore(changes, x + 1);
    const until = after < changes.length ? clamp(scale.xOf(times[changes[after]]), x + 1, last + 1) : last + 1;
    draw(x, until, first, after);
    [x, first] = [until, after];
  }
}

function drawValue(pen, colours, value, scale, top, height) {
  if (value.least <= value.most) drawPlot(pen, colours, value, scale, top + 3, height - 7);
  else drawBands(pen, colours, value, scale, top + Math.max(height - 20, 0) / 2, Math.min(height, 20) - 2);
}

function drawPlot(pen, colours, value, scale, top, height) {
  const { least, most, numbers } = value;
  // Halved, so that the widest range is still finite.
  const yOf = (number) => Math.round(top + height * (most > least ? (most / 2 - number / 2) / (most / 2 - least / 2) : 0.5));
  const before = (place) => (place > 0 ? numbers[place - 1] : numberIn(value.initial));
  forEachStretch(value.changes, scale, (left, right, first, after) => {
    // However many readings share a pixel, the highest and the lowest show.
    let [low, high] = [Infinity, -Infinity];
    for (let place = first; place <= after; place++) {
      const number = before(place);
      if (Number.isFinite(number)) [low, high] = [Math.min(low, number), Math.max(high, number)];
    }
    const held = before(after);
    if (Number.isFinite(held)) {
      pen.fillStyle = colours["plot-area"];
      pen.fillRect(left, yOf(held), right - left, top + height + 2 - yOf(held));
    }
    pen.fillStyle = colours.plot;
    if (low < high) pen.fillRect(left, yOf(high), 1, yOf(low) - yOf(high) + 1);
    if (Number.isFinite(held)) pen.fillRect(left, yOf(held), right - left, 1.5);
  });
}

function drawBands(pen, colours, value, scale, top, height) {
  pen.textBaseline = "middle";
  forEachStretch(value.changes, scale, (left, right, _, after) => {
    const text = value.texts[after - 1] ?? value.initial;
    if (!text) return;
    const band = (value.bands.get(text) ?? 0) % BAND_COLOURS;
    pen.fillStyle = colours[text === "false" || text === "None" ? "idle" : `band-${band}`];
    pen.fillRect(left, top, Math.max(right - left - 1, 1), height);
    if (right - left > 16 && pen.measureText(text).width + 8 < right - left) {
      pen.fillStyle = colours.text;
      pen.fillText(text, left + 4, top + height / 2 + 1);
    }
  });
}

