// A thousand nodes and a million changes.

import assert from "node:assert/strict";
import { current, press, row, text } from "./reader.mjs";

export async function large(page) {
  assert.match(await text(page, "#summary"), /^1,\d{3} nodes, 1,[012]\d\d,\d{3} changes.*earlier changes are gone/);
  await page.getByRole("slider").fill("500000");
  for (let jump = 0; jump < 5; jump++) {
    await press(page, "n");
    const [, state, node] = /(failed|halted) #(\d+)/.exec(await current(page));
    assert.equal(await row(page, node).locator(".state").textContent(), state);
    const [box, view] = [await row(page, node).boundingBox(), await page.locator("#scroller").boundingBox()];
    assert.ok(view.y <= box.y && box.y < view.y + view.height, "the node has come into view");
    assert.match(await text(page, "#troubles [aria-current]"), new RegExp(`#${node} `));
  }
  // Reported and not asserted, since a busy machine would fail it.
  const figures = await page.evaluate(async () => {
    const timed = async (act) => {
      const began = performance.now();
      for (let round = 0; round < 20; round++) await new Promise((drawn) => (act(round), requestAnimationFrame(drawn)));
      return ((performance.now() - began) / 20).toFixed();
    };
    const filter = document.getElementById("filter");
    const step = await timed(() => document.getElementById("next-trouble").click());
    const typing = await timed((round) => Object.assign(filter, { value: round % 2 ? "" : "park" }).dispatchEvent(new Event("input")));
    return `opens in ${performance.getEntriesByType("navigation")[0].loadEventEnd.toFixed()} ms, jumps in ${step} ms, filters in ${typing} ms`;
  });
  console.log(`${await text(page, "#summary")}: ${figures}`);
}
