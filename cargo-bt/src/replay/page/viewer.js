// What the reader has chosen: a moment, a node and a filter. Everything drawn follows from it.

class Viewer {
  constructor(recording, isLive, onChange) {
    Object.assign(this, { recording, onChange, scale: new Scale(recording), node: undefined });
    /** Whether the moment is the end of a live run. */
    this.follows = isLive;
    [this.position, this.time] = [recording.length, recording.end];
    for (const list of ["troubles", "values", "log"]) byId(list).replaceChildren();
    this.setFilter("");
  }

  setFilter(text) {
    this.filter = text;
    this.isShown = this.recording.nodes.map(parseFilter(text));
    /** The failures, halts and restarts in the list, of the first `sifted` in the recording. */
    Object.assign(this, { stops: [], sifted: 0, tally: { failed: 0, halted: 0 }, listedFrom: 0 });
    this.findStops();
    this.layOut();
  }

  layOut() {
    const nodes = this.recording.nodes.filter((node) => this.shows(node));
    const values = this.recording.values.filter(({ node }) => !node || this.shows(node));
    this.rows = new Rows(nodes, values, nodes.length < this.recording.nodes.length);
    byId("no-match").hidden = nodes.length > 0 || !this.filter.trim();
  }

  shows(node) {
    return this.isShown[node.index];
  }

  /** A failure or halt that spreads up the tree is listed once, for the first node shown. */
  findStops() {
    const { recording } = this;
    const isShown = (change) => !recording.nodeOf(change) || this.shows(recording.nodeOf(change));
    for (; this.sifted < recording.troubles.length; this.sifted++) {
      const change = recording.troubles[this.sifted];
      let cause = recording.causes[change];
      while (cause >= 0 && !isShown(cause)) cause = recording.causes[cause];
      if (cause >= 0 || !isShown(change)) continue;
      this.stops.push(change);
      if (recording.nodeOf(change)) this.tally[recording.stateOf(change)]++;
    }
  }

  /** The first change that the filter leaves, from `from` on in a `direction` of 1 or -1, or -1. */
  findShown(from, direction) {
    const { recording } = this;
    for (let change = from; change >= 0 && change < recording.length; change += direction) {
      const node = recording.nodeOf(change) ?? recording.watchedBy(change)?.node;
      if (!node || this.shows(node)) return change;
    }
    return -1;
  }

  /** After the recording has grown. */
  catchUp() {
    this.findStops();
    if (this.follows) this.follow();
    else this.draw();
  }

  follow() {
    const { recording, scale } = this;
    Object.assign(this, { follows: true, position: recording.length, time: recording.end });
    scale.show(Infinity, scale.isZoomed ? scale.span : Infinity);
    this.listedFrom = Math.max(this.stops.length - LISTED, 0);
    this.draw();
    revealTrouble(this);
  }

  seek(position, time) {
    Object.assign(this, { position, time, follows: false });
    const place = countBelow(this.stops, position - 1);
    const isUnlisted = place < this.listedFrom || place >= this.listedFrom + LISTED;
    if (isUnlisted) this.listedFrom = Math.max(place - LISTED / 2, 0);
    this.scale.reveal(time);
    this.draw();
    revealTrouble(this);
  }

  seekTime(typed) {
    const time = clamp(Math.round(typed), this.recording.start, this.recording.end);
    this.seek(this.recording.positionAt(time), time);
  }

  seekStart() {
    this.seek(0, this.recording.start);
  }

  seekEnd() {
    this.seek(this.recording.length, this.recording.end);
  }

  /** Goes to just after a change, and chooses its node. */
  goTo(change, scrolls = true) {
    this.node = this.recording.nodeOf(change);
    if (scrolls) this.rows.reveal(this.node);
    this.seek(change + 1, this.recording.times[change]);
  }

  step(direction, isByTick) {
    const { times } = this.recording;
    const endsTick = (change) => times[this.findShown(change + 1, 1)] !== times[change];
    // Between two changes, the last one is a step back.
    const back = times[this.position - 1] < this.time ? this.position - 1 : this.position - 2;
    let change = this.findShown(direction > 0 ? this.position : back, direction);
    while (isByTick && change >= 0 && !endsTick(change)) change = this.findShown(change + direction, direction);
    if (change >= 0) this.goTo(change);
    else if (direction > 0) this.seekEnd();
    else this.seekStart();
  }

  /** To the next or previous stop. From the end, where the page opens, the next is the first. */
  jump(direction) {
    const { recording, stops, position } = this;
    const isOnChange = this.node !== undefined && recording.nodeOf(position - 1) === this.node;
    const isOnStop = recording.times[position - 1] === this.time && (isOnChange || recording.codes[position - 1] === CODES.restart);
    const from = position === recording.length && !isOnStop ? 0 : position;
    const change = direction > 0 ? stops[countBelow(stops, from)] : stops[countBelow(stops, position - isOnStop) - 1];
    if (change !== undefined) this.goTo(change);
  }

  drawTimeline() {
    this.rows.draw(this);
    drawLanes(this);
  }

  draw() {
    drawPanels(this);
    this.drawTimeline();
    this.onChange(this);
  }
}

