// What a reader sees on the page, and does with it.

export const texts = (page, selector) => page.locator(selector).allTextContents();
export const text = (page, selector) => page.locator(selector).textContent();
export const clock = (page) => page.locator("#clock").inputValue();
export const states = async (page) => (await texts(page, ".state")).map((state) => state || "idle").join(" ");
export const current = async (page) => (await texts(page, "#log [aria-current] span")).join(" ");
export const row = (page, index) => page.locator(".node").filter({ has: page.locator(`.index:text-is("${index}")`) });

/** Each line of a list, with its parts joined. */
export const lines = (page, list) =>
  page.$$eval(`${list} li`, (all) => all.map((line) => [...line.querySelectorAll("span")].map((part) => part.textContent).join(" ").trim()));

export async function press(page, ...keys) {
  for (const key of keys) await page.keyboard.press(key);
}

export async function typeTime(page, time) {
  await page.getByLabel("Time", { exact: true }).fill(time);
  await press(page, "Enter");
}

/** Where a row's lane is, a `fraction` of the way through the time in view. */
export async function inLane(page, locator, fraction) {
  const [lanes, { y, height }] = [await page.locator("#lanes").boundingBox(), await locator.boundingBox()];
  return [lanes.x + 10 + fraction * (lanes.width - 36), y + height - 10];
}

/** The name in the style sheet of each pixel's colour, along a line of the timeline. */
export function coloursAlong(page, y) {
  return page.locator("#lanes").evaluate((canvas, y) => {
    const names = ["bar-running", "bar-halting", "bar-suspended", "mark-succeeded", "mark-failed", "mark-halted", "plot"];
    const style = getComputedStyle(document.documentElement);
    const byColour = Object.fromEntries(names.map((name) => [`${style.getPropertyValue(`--${name}`)}ff`, name]));
    const { data } = canvas.getContext("2d").getImageData(0, y - canvas.getBoundingClientRect().y, canvas.width, 1);
    const hex = (x) => [...data.slice(4 * x, 4 * x + 4)].map((byte) => byte.toString(16).padStart(2, "0")).join("");
    return Array.from({ length: canvas.width }, (_, x) => byColour[`#${hex(x)}`] ?? "");
  }, y);
}

export async function laneColour(page, index, fraction) {
  const [x, y] = await inLane(page, row(page, index), fraction);
  return (await coloursAlong(page, y))[Math.round(x - (await page.locator("#lanes").boundingBox()).x)];
}

/** Scrolls the tree by this many pixels, and waits for its rows. */
export function scrollBy(page, pixels) {
  return page.locator("#scroller").evaluate(async (scroller, pixels) => {
    scroller.scrollTop += pixels;
    for (let frame = 0; frame < 2; frame++) await new Promise(requestAnimationFrame);
  }, pixels);
}
