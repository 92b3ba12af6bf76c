// Starts the page, on the recording inside it or on a live one.

let current;
const withViewer = (handle) => (event) => void (current && handle(current, event));

/** The moment in the address is kept only for the run that it was chosen in. */
function open(recording, isSameRun) {
  const filter = String(new URLSearchParams({ filter: byId("filter").value }));
  const address = !isSameRun ? filter : current ? addressOf(current) : location.hash.slice(1);
  current = new Viewer(recording, IS_LIVE, (viewer) => {
    drawControls(viewer);
    writeAddress(viewer);
  });
  readAddress(current, address);
  return current;
}

listenToControls(withViewer);
for (const area of ["axis", "scroller"]) listenToPointer(byId(area), withViewer);
const redraw = withViewer((viewer) => viewer.drawTimeline());
byId("scroller").onscroll = matchMedia("(prefers-color-scheme: dark)").onchange = redraw;
new ResizeObserver(redraw).observe(byId("scroller"));
// The width at which `narrow.css` gives the rows other heights.
matchMedia("(max-width: 640px)").onchange = withViewer((viewer) => (viewer.layOut(), viewer.draw()));
window.onhashchange = withViewer((viewer) => readAddress(viewer, location.hash.slice(1)));

if (IS_LIVE) followWatcher(open);
else open(new Recording(JSON.parse(byId("data").textContent)), true);
