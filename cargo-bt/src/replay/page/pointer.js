// The mouse, the wheel and fingers on the timeline.

/** How far from a mark a click or a tap still means it, in pixels. */
const REACH = { mouse: 6, touch: 16 };
/** A pointer that has moved farther is dragging. */
const SLACK = { mouse: 3, touch: 8 };

const xInLanes = (event) => event.clientX - byId("lanes").getBoundingClientRect().left;
const kindOf = (event) => (event.pointerType === "mouse" ? "mouse" : "touch");

/** The row under the pointer, and whether the pointer is on its name. */
function rowAt({ rows }, event) {
  const scroller = byId("scroller");
  const y = event.clientY - scroller.getBoundingClientRect().top;
  const row = y < 0 ? undefined : rows.all[rows.placeAt(y)];
  return { row, isOnName: xInLanes(event) < 0 || y + scroller.scrollTop - row?.top < rows.sizes.nameAbove };
}

function choose(viewer, event) {
  const { row, isOnName } = rowAt(viewer, event);
  if (row?.node) viewer.node = row.node;
  if (isOnName) return viewer.draw();
  const mark = row?.node && markNear(row.node, viewer.scale, xInLanes(event), REACH[kindOf(event)]);
  if (mark === undefined) scrub(viewer, event);
  else viewer.goTo(mark, false);
}

function scrub(viewer, event) {
  const { from, span } = viewer.scale;
  viewer.seekTime(clamp(viewer.scale.timeAt(xInLanes(event)), Math.ceil(from), Math.floor(from + span)));
}

function turnWheel(viewer, event) {
  if (xInLanes(event) < 0) return;
  const sideways = event.shiftKey ? event.deltaX || event.deltaY : event.deltaX;
  if (event.ctrlKey || event.metaKey) viewer.scale.zoom(1.005 ** -event.deltaY, viewer.scale.timeAt(xInLanes(event)));
  else if (event.shiftKey || Math.abs(sideways) > Math.abs(event.deltaY)) pan(viewer, sideways);
  else return;
  event.preventDefault();
  viewer.draw();
}

function pan(viewer, pixels) {
  if (!viewer.scale.isZoomed) return;
  viewer.follows = false;
  viewer.scale.pan(pixels);
}

/** A mouse chooses as it is pressed, and drags the moment. A finger chooses only by a tap. */
function listenToPointer(area, withViewer) {
  let press;
  area.onpointerdown = withViewer((viewer, event) => {
    const isOnScrollbar = event.clientX - byId("scroller").getBoundingClientRect().left >= byId("scroller").clientWidth;
    if (event.button !== 0 || isOnScrollbar) return;
    // Or keys would still go to the filter.
    document.activeElement.blur();
    press = { x: event.clientX, isDrag: false, isOnName: rowAt(viewer, event).isOnName };
    if (kindOf(event) === "touch") return;
    if (!press.isOnName) area.setPointerCapture(event.pointerId);
    choose(viewer, event);
  });
  area.onpointermove = withViewer((viewer, event) => {
    if (!press || !event.buttons) return;
    press.isDrag ||= Math.abs(event.clientX - press.x) > SLACK[kindOf(event)];
    if (!press.isDrag) return;
    if (kindOf(event) === "touch") {
      pan(viewer, press.x - event.clientX);
      press.x = event.clientX;
      viewer.draw();
    } else if (!press.isOnName) {
      scrub(viewer, event);
    }
  });
  area.onpointerup = withViewer((viewer, event) => {
    if (press && !press.isDrag && kindOf(event) === "touch") choose(viewer, event);
    press = undefined;
  });
  // The browser has taken the swipe, to scroll.
  area.onpointercancel = () => (press = undefined);
  area.addEventListener("wheel", withViewer(turnWheel), { passive: false });
}

