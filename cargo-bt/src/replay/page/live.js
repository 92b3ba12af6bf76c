// Asks `cargo bt watch --serve` for the run again and again, and says how the link is.

const POLL_MS = 200;
/** With more changes than this, the page begins again from those that the watcher keeps. */
const MOST_CHANGES = 2_000_000;
const LINKS = {
  waiting: "Waiting for the device",
  live: "Live",
  silent: "No data: the link is down, or the device sleeps",
  dropped: "The link has dropped",
  ended: "The stream has ended",
  gone: "The watcher does not answer",
};

function drawLink({ state, reason }) {
  Object.assign(byId("link"), { hidden: false, title: reason ?? "" }).dataset.link = state;
  byId("follow").hidden = state === "ended" || state === "waiting";
  setText(byId("link"), LINKS[state]);
}

/** `open(recording, isSameRun)` gives the viewer of a recording that has come whole. */
async function followWatcher(open) {
  let viewer, edition;
  for (;;) {
    const known = viewer?.recording;
    const query = known?.length < MOST_CHANGES ? `?edition=${edition}&from=${known.first + known.length}` : "";
    const update = await fetch(`run${query}`).then((response) => response.json()).catch(() => undefined);
    drawLink(update?.link ?? { state: "gone" });
    if (update?.run) {
      viewer = open(new Recording(update.run), edition === undefined || edition === update.edition);
      edition = update.edition;
    } else if (update?.news && (update.news.codes.length || update.news.end !== known.end)) {
      known.append(update.news);
      viewer.catchUp();
    }
    await new Promise((resume) => setTimeout(resume, POLL_MS));
  }
}

