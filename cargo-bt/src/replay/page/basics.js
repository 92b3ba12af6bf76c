// Searching sorted lists, and making elements. A run's texts reach the page only as text nodes.

/** How many of the first `length` whole numbers pass `test`, which is true and then false. */
function countWhile(length, test) {
  let [low, high] = [0, length];
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (test(middle)) low = middle + 1;
    else high = middle;
  }
  return low;
}

const countBelow = (sorted, limit) => countWhile(sorted.length, (at) => sorted[at] < limit);
/** The last number below `limit`, or -1. */
const lastBelow = (sorted, limit) => sorted[countBelow(sorted, limit) - 1] ?? -1;
const clamp = (number, least, most) => Math.max(least, Math.min(number, most));
const counted = (count, noun) => `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;

const byId = (id) => document.getElementById(id);
/** The page of `cargo bt watch` has no recording inside it. */
const IS_LIVE = byId("data").firstChild.length === "null".length;
const cssValue = (name) => getComputedStyle(document.documentElement).getPropertyValue(`--${name}`);

function element(tag, className, ...children) {
  const made = Object.assign(document.createElement(tag), { className });
  made.append(...children);
  return made;
}

function setText(target, text) {
  if (target.textContent !== text) target.textContent = text;
}

/** Gives `parent` a child for each item. Those that stay are kept, so a click or the focus survives. */
function fill(parent, items, make, update) {
  const wanted = new Set(items);
  for (const child of [...parent.children]) if (!wanted.has(child.item)) child.remove();
  let next = parent.firstChild;
  for (const item of items) {
    const child = next?.item === item ? next : parent.insertBefore(Object.assign(make(item), { item }), next);
    next = child.nextSibling;
    update(child, item);
  }
}

