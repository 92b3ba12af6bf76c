// Which times are in view, and at which pixels of the canvas.

const MARGIN = { left: 10, right: 26 };
const LEAST_SPAN = 4;

class Scale {
  constructor(recording) {
    this.recording = recording;
    this.width = 1;
    this.fit();
  }

  get whole() {
    return Math.max(this.recording.end - this.recording.start, 1);
  }

  /** The canvas's last pixel. */
  get right() {
    return MARGIN.left + this.width + MARGIN.right;
  }

  xOf(time) {
    return Math.round(MARGIN.left + ((time - this.from) / this.span) * this.width);
  }

  timeAt(x) {
    return this.from + ((x - MARGIN.left) / this.width) * this.span;
  }

  /** How many of `changes` are drawn to the left of the pixel `x`. */
  countBefore(changes, x) {
    const [time, times] = [this.timeAt(x - 0.5), this.recording.times];
    return countWhile(changes.length, (at) => times[changes[at]] < time);
  }

  fit() {
    this.show(this.recording.start, Infinity);
  }

  show(from, span) {
    this.span = Math.min(this.whole, Math.max(span, LEAST_SPAN));
    this.isZoomed = this.span < this.whole;
    this.from = clamp(from, this.recording.start, this.recording.start + this.whole - this.span);
  }

  /** Keeps `time` where it is. */
  zoom(factor, time) {
    const span = Math.max(this.span / factor, LEAST_SPAN);
    this.show(time - ((time - this.from) * span) / this.span, span);
  }

  pan(pixels) {
    this.show(this.timeAt(MARGIN.left + pixels), this.span);
  }

  reveal(time) {
    if (time >= this.from && time <= this.from + this.span) return;
    this.show(time - this.span / 2, this.isZoomed ? this.span : Infinity);
  }

  /** Round times of the device's clock that are at least `room` pixels apart, with their texts. */
  *ticks(room) {
    const { clock } = this.recording;
    const least = (this.span / clock.hz) * (room / this.width);
    const decimal = (unit) => [1, 2, 5, 10].map((factor) => unit * factor * 10 ** Math.floor(Math.log10(least / unit)));
    const steps = least <= 10 ? decimal(1) : least <= 3600 ? [15, 30, 60, 120, 300, 600, 900, 1800, 3600] : decimal(3600);
    const step = steps.find((step) => step >= least);
    const decimals = Math.max(0, -Math.floor(Math.log10(step) + 1e-9));
    for (let x = MARGIN.left, tries = 0; x < this.right && tries < 100; tries++) {
      const index = clock.bootIndexAt(this.timeAt(x));
      const [boot, next] = [clock.boots[index], clock.boots[index + 1]];
      const seconds = Math.ceil((this.timeAt(x) - boot.time + boot.reading) / clock.hz / step - 1e-9) * step;
      const time = seconds * clock.hz - boot.reading + boot.time;
      const isPastRestart = time >= next?.time;
      if (!isPastRestart) yield [this.xOf(time), clock.format(Math.abs(seconds), decimals)];
      x = isPastRestart ? Math.max(this.xOf(next.time) + 1, x + 1) : this.xOf(time) + room - 1;
    }
  }
}

