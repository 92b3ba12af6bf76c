// Checks on trees that fit the window.

import assert from "node:assert/strict";
import { clock, coloursAlong, current, inLane, laneColour, lines, press, row, states, text, texts, typeTime } from "./reader.mjs";

export async function door(page) {
  assert.equal(await clock(page), "4.000 s");
  assert.equal(await states(page), "failed failed failed halted succeeded succeeded halted");
  assert.deepEqual(await lines(page, "#troubles"), [
    "3.900 s failed #2 Free it was false",
    "3.900 s halted #6 Hold #2 Free failed, so #1 ReactiveSequence halted it",
  ]);
  await press(page, "n");
  assert.equal(await current(page), "3.900 s failed #2 Free", "the first press goes to the first");
  await press(page, "n");
  assert.equal(await current(page), "3.900 s halted #6 Hold");
  await page.getByRole("button", { name: "Step" }).click();
  assert.equal(await current(page), "3.900 s halted #3 Sequence");
  await press(page, "End", "p", "p");
  assert.equal(await current(page), "3.900 s failed #2 Free");
  await press(page, "End");
  await row(page, 0).locator(".label").click();
  assert.equal(await text(page, "#detail"), "#0 Open: failed at 3.900 s; #2 Free failed: it was false");

  await page.getByRole("button", { name: "Start", exact: true }).click();
  assert.equal(await states(page), "idle idle idle idle idle idle idle");
  await press(page, "ArrowRight", "ArrowRight", "ArrowRight", "ArrowLeft");
  assert.equal(await states(page), "running running idle idle idle idle idle");
  await press(page, "Shift+ArrowRight", "Shift+ArrowRight");
  assert.equal(await current(page), "2.500 s started #6 Hold");
  await page.getByRole("slider").fill("7");
  assert.equal(await current(page), "2.500 s succeeded #5 Move in Slide");
  await press(page, "ArrowRight");
  assert.equal(await current(page), "2.500 s succeeded #4 Slide", "the slider has the focus");

  await page.getByRole("searchbox").focus();
  await page.mouse.click(...(await inLane(page, row(page, 5), 0.25)));
  assert.match(await clock(page), /^1\.7[45]\d s$/);
  assert.equal(await states(page), "running running succeeded running running running idle");
  const lane = async (index) => [await laneColour(page, index, 0.31), await laneColour(page, index, 0.7)];
  assert.deepEqual([await lane(5), await lane(6)], [["bar-running", ""], ["", "bar-running"]]);
  await press(page, "+", "+");
  assert.deepEqual(await lane(5), ["bar-running", "bar-running"], "the click took the keys from the filter");
  await page.getByRole("button", { name: "Fit" }).click();
  assert.deepEqual(await lane(5), ["bar-running", ""]);

  for (const [typed, shown] of [["2.6", "2.600 s"], ["1200ms", "1.200 s"], ["0:03.25", "3.250 s"], ["9h", "4.000 s"], ["soon", "soon"]]) {
    await typeTime(page, typed);
    assert.equal(await clock(page), shown);
  }
  assert.match(await text(page, "#detail"), /Type a time/);

  await page.getByRole("searchbox").fill("#3");
  assert.deepEqual(await lines(page, "#troubles"), ["3.900 s halted #3 Sequence #2 Free failed, so #1 ReactiveSequence halted it"]);
  await page.getByRole("searchbox").fill("");

  const colours = () => page.evaluate(() => [getComputedStyle(document.body).backgroundColor, getComputedStyle(document.body).color]);
  assert.deepEqual(await colours(), ["rgb(255, 255, 255)", "rgb(27, 31, 36)"]);
  await page.emulateMedia({ colorScheme: "dark" });
  assert.deepEqual(await colours(), ["rgb(20, 23, 28)", "rgb(230, 233, 238)"]);
}

export async function valve(page) {
  assert.deepEqual((await lines(page, "#troubles")).slice(-2), [
    "36:24:40.00000 halted #6 Retry #1 Switch halted it",
    "36:24:44.00000 halted #4 Flow in Ventil öffnen the tree was halted or cancelled",
  ]);
  await press(page, "p", "Shift+ArrowRight");
  assert.equal(await current(page), "36:24:44.00000 started #5 Close in Ventil öffnen");
  assert.equal(await states(page), "halting halting halting halting halted running halted failed");
  await press(page, "ArrowLeft");
  assert.deepEqual(await texts(page, ".node.old .label"), ["Close"]);
  assert.equal(await laneColour(page, 3, 9.5 / 17), "bar-halting");
  assert.equal((await texts(page, ".kind"))[2], "SubTree(Valve)");
}

// Three siblings fail, a loop begins again, and a leaf runs twice, all within one tick.
export async function crowded(page) {
  await press(page, "Home");
  const stops = [];
  for (let stop = 0; stop < 3; stop++) stops.push(await press(page, "n").then(() => current(page)));
  assert.deepEqual(stops, ["0.000 s failed #4 A", "0.000 s failed #5 B", "0.000 s failed #6 C"]);

  await typeTime(page, "1");
  assert.deepEqual(await texts(page, ".node.old .label"), ["Second"], "the loop has begun again");
  const [x, y] = await inLane(page, row(page, 13), 0);
  for (const [offset, state] of [[0, "failed"], [4, "succeeded"]]) {
    await page.mouse.click(x + offset, y);
    assert.equal(await current(page), `0.000 s ${state} #13 Flip`);
  }
}

export async function brew(page) {
  assert.deepEqual(await texts(page, ".reason"), [
    "#5 Suspend suspended it",
    "gave an Err",
    "#10 Sequence failed, so #6 Parallel halted it",
    "else = 3 + 4",
    "the time of #14 Timeout[2] ran out",
    "else = 5",
  ]);
  await typeTime(page, "4.5");
  assert.deepEqual(await lines(page, "#values"), ["litres 0.25", "trim -3", "pressure None", "rounds 0", 'lid "offen"', "hot false"]);
  assert.equal(await row(page, 11).locator(".state").textContent(), "suspended");
  assert.deepEqual([await laneColour(page, 11, 3.5 / 13), await laneColour(page, 11, 5.5 / 13)], ["bar-suspended", "bar-running"]);
  await typeTime(page, "9");
  assert.deepEqual((await lines(page, "#values")).slice(0, 3), ["litres 0.5", "trim 300 was -3", "pressure 1.5"]);

  // The plot of `trim` is at the bottom of its lane, and from 9 s at the top.
  const { y, height } = await page.locator(".value", { hasText: "trim" }).boundingBox();
  const [top, bottom] = [await coloursAlong(page, y + 3), await coloursAlong(page, y + height - 4)];
  assert.ok(bottom.indexOf("plot") < 20 && top.lastIndexOf("plot") > top.length - 40);
  assert.equal(top.indexOf("plot"), bottom.lastIndexOf("plot"));
  await page.mouse.click((await page.locator("#lanes").boundingBox()).x + top.indexOf("plot") + 2, y + 10);
  assert.match(await clock(page), /^9\.0\d\d s$/);
}

export async function filters(page, { more: cases }) {
  for (const [filter, nodes] of cases) {
    await page.getByRole("searchbox").fill(filter);
    assert.deepEqual((await texts(page, ".node .index")).map(Number), nodes, filter);
    assert.equal(await page.getByText("No node matches").isVisible(), nodes.length === 0);
  }
  await page.getByRole("searchbox").fill("grip");
  assert.deepEqual(await texts(page, ".label"), ["Arm1/Grip", "Arm10/Grip"]);
}

export async function awkward(page) {
  assert.deepEqual((await page.locator(".label").allInnerTexts()).slice(4), [
    "</script><script>document.title = 1</script>",
    "<!--<script> <img src=x> &amp; {data} ${1}",
    'a/b[2] "c" \\',
    "two\\nlines \\u{1b}[31m \\u{202e}",
    "물건  집기",
    "물건  집기",
  ]);
  assert.equal((await texts(page, ".pattern"))[2], '"</script>" =>');
  assert.equal(await page.title(), "Awkward – cargo bt");
  assert.equal(await page.locator("script, img").count(), 2);
}

export async function wrapped(page) {
  await press(page, "Home");
  assert.equal(await states(page), "running running succeeded running idle idle idle");
  assert.deepEqual(await texts(page, ".node.old .label"), ["#2"]);
  assert.match(await text(page, "#summary"), /earlier changes are gone/);
  assert.match(await page.getByRole("alert").textContent(), /cut short.*no labels/);
}

export async function header(page) {
  await press(page, "ArrowLeft", "ArrowRight", "n", "p", "+");
  assert.match(await page.getByRole("alert").textContent(), /cut short/);
}
