// The timeline: an axis, and a lane for each row in view. The work of a frame follows the pixels
// in view, not the number of changes.

const rootStyle = getComputedStyle(document.documentElement);
const cssValue = (name) => rootStyle.getPropertyValue(`--${name}`);
const ROW = parseInt(cssValue("row"));
const AXIS = parseInt(cssValue("axis"));
const MARGIN = 12;
const BARS = { running: "#fbc93d", halting: "#62b8ee" };
/** The ends of runs, from the least to the most important where they share a pixel. */
const MARKS = { succeeded: "#2e8b3d", halted: "#7b45c4", failed: "#d32424" };

class Lanes {
  constructor(canvas, recording) {
    this.canvas = canvas;
    this.recording = recording;
    this.whole = Math.max(recording.data.duration, 1);
    this.from = 0;
    this.span = this.whole;
    this.width = 1;
    this.ends = recording.nodes.map(({ changes }) =>
      Object.keys(MARKS).map((state) => changes.filter((change) => change.state === state)),
    );
  }

  xOf(time) {
    return MARGIN + ((time - this.from) / this.span) * this.width;
  }

  timeAt(x) {
    return this.from + ((x - MARGIN) / this.width) * this.span;
  }

  panTo(from) {
    this.from = Math.max(0, Math.min(from, this.whole - this.span));
  }

  /** Keeps `time` where it is. */
  zoom(factor, time) {
    const span = Math.min(this.whole, Math.max(this.span / factor, 4));
    const from = time - ((time - this.from) * span) / this.span;
    this.span = span;
    this.panTo(from);
  }

  reveal(time) {
    if (time < this.from || time > this.from + this.span) this.panTo(time - this.span / 2);
  }

  draw(nodes, scroller, cursor) {
    const width = Math.max(scroller.clientWidth - this.canvas.offsetLeft, 1);
    const height = scroller.clientHeight + AXIS;
    Object.assign(this.canvas, { width: width * devicePixelRatio, height: height * devicePixelRatio });
    Object.assign(this.canvas.style, { width: `${width}px`, height: `${height}px` });
    this.width = Math.max(width - 2 * MARGIN, 1);
    const pen = this.canvas.getContext("2d");
    pen.scale(devicePixelRatio, devicePixelRatio);
    this.drawAxis(pen, height);

    pen.beginPath();
    pen.rect(0, AXIS, width, height);
    pen.clip();
    const first = Math.floor(scroller.scrollTop / ROW);
    for (const [row, node] of nodes.slice(first, first + Math.ceil(height / ROW)).entries()) {
      const top = AXIS + (first + row) * ROW - scroller.scrollTop;
      this.drawRuns(pen, node, top);
      this.drawEnds(pen, node, top);
    }
    pen.fillStyle = cssValue("cursor");
    pen.fillRect(Math.round(this.xOf(cursor)), AXIS, 1, height);
  }

  drawAxis(pen, height) {
    const { start, hz } = this.recording.data;
    pen.font = "11px system-ui, sans-serif";
    const room = pen.measureText(this.recording.seconds(this.whole)).width + 30;
    const least = (this.span / hz) * (room / this.width);
    const power = 10 ** Math.floor(Math.log10(least));
    const step = [1, 2, 5, 10].map((factor) => factor * power).find((step) => step >= least);
    const decimals = Math.max(0, -Math.floor(Math.log10(step) + 1e-9));
    const first = Math.ceil((start + this.from) / hz / step);
    for (let line = 0; line <= this.width / room; line++) {
      const time = (first + line) * step * hz - start;
      const x = Math.round(this.xOf(time));
      pen.fillStyle = "#e7e9ed";
      pen.fillRect(x, 10, 1, height);
      pen.fillStyle = cssValue("faint");
      const label = this.recording.seconds(time, decimals);
      if (x + pen.measureText(label).width < this.width + MARGIN) pen.fillText(label, x + 4, AXIS - 9);
    }
  }

  /** The index of the first of `changes` that is drawn at or beyond the pixel `x`. */
  firstFrom(changes, x) {
    return countWhile(changes.length, (at) => Math.round(this.xOf(changes[at].time)) < x);
  }

  drawRuns(pen, { changes, initial }, top) {
    const end = Math.min(Math.round(this.xOf(this.whole)), this.width + 2 * MARGIN);
    for (let x = Math.max(Math.round(this.xOf(0)), 0); x <= end; ) {
      const [here, next] = [this.firstFrom(changes, x), this.firstFrom(changes, x + 1)];
      const state = changes[next - 1]?.state ?? initial;
      const until = next < changes.length ? Math.round(this.xOf(changes[next].time)) : end + 1;
      // A run that begins and ends within this pixel still shows.
      const brief = changes.slice(here, Math.min(next, here + 4)).find((change) => change.state in BARS);
      const fill = BARS[state] ?? BARS[brief?.state];
      if (fill) {
        pen.fillStyle = fill;
        pen.fillRect(x, top + 5, state in BARS ? Math.min(until, end + 1) - x : 1, ROW - 10);
      }
      x = until;
    }
  }

  drawEnds(pen, node, top) {
    for (const [kind, fill] of Object.values(MARKS).entries()) {
      const ends = this.ends[node.index][kind];
      pen.fillStyle = fill;
      for (let at = this.firstFrom(ends, 0); at < ends.length; ) {
        const x = Math.round(this.xOf(ends[at].time));
        if (x > this.width + 2 * MARGIN) break;
        pen.fillRect(x - 1, top + 3, 3, ROW - 6);
        at = this.firstFrom(ends, x + 2);
      }
    }
  }
}

