// The device's clock: what it read at a time of the recording, as text and back. The recording's
// own time goes on through a restart, and the clock begins again.

const UNITS = { h: 3600, min: 60, m: 60, s: 1, "": 1, ms: 1e-3, us: 1e-6, µs: 1e-6 };

class Clock {
  constructor({ hz, decimals, start, clock }) {
    Object.assign(this, { hz, decimals });
    /** Each start of the device, with what its clock read then. */
    this.boots = [{ time: start, reading: clock }];
  }

  bootIndexAt(time) {
    return Math.max(countWhile(this.boots.length, (at) => this.boots[at].time <= time) - 1, 0);
  }

  /** `3.900 s`, `2:03.900` or `1:02:03.900`. */
  text(time) {
    const boot = this.boots[this.bootIndexAt(time)];
    return this.format((time - boot.time + boot.reading) / this.hz, this.decimals);
  }

  format(seconds, decimals) {
    const [whole, fraction] = seconds.toFixed(Math.min(decimals, 20)).split(".");
    const tail = fraction ? `.${fraction}` : "";
    if (whole < 60) return `${whole}${tail} s`;
    const [hours, minutes] = [Math.floor(whole / 3600), Math.floor(whole / 60) % 60];
    const padded = (part) => String(part).padStart(2, "0");
    return `${hours ? `${hours}:${padded(minutes)}` : minutes}:${padded(whole % 60)}${tail}`;
  }

  /** The time that was typed, since the same start as `near`, or NaN. */
  parse(text, near) {
    const boot = this.boots[this.bootIndexAt(near)];
    const last = (this.boots[this.bootIndexAt(near) + 1]?.time ?? Infinity) - 1;
    return clamp(Math.round(secondsIn(text) * this.hz) - boot.reading + boot.time, boot.time, last);
  }
}

/** Reads `12.5`, `1:02:03.9`, `1h 2min`, `500ms`, or the start of a line of the text replay. */
function secondsIn(typed) {
  const text = typed.trim().toLowerCase().replace(/ s +[a-z]+ +[#[].*/, "");
  if (/^\d+(:\d+){1,2}(\.\d*)?$/.test(text)) return text.split(":").reduce((sum, part) => sum * 60 + Number(part), 0);
  const parts = [...text.matchAll(/(\d+\.?\d*|\.\d+)\s*(h|min|ms|m|s|us|µs|$)\s*/gy)];
  if (!text || parts.map(([whole]) => whole).join("") !== text) return NaN;
  return parts.reduce((sum, [, number, unit]) => sum + number * UNITS[unit], 0);
}

