// Uses a page from `cargo bt replay --html` as a reader would, and leaves a screenshot beside it.
//
//     node replay.mjs <a check's name> page.html
//
// cargo-bt/tests/replay/browser.rs makes the page for each check.

import assert from "node:assert/strict";
import { pathToFileURL } from "node:url";
import { withPage } from "./browser.mjs";

const [check, file] = process.argv.slice(2);

const texts = (page, selector) => page.locator(selector).allTextContents();
const clock = (page) => page.locator("#clock").textContent();
const states = async (page) => (await texts(page, ".state")).map((state) => state || "idle").join(" ");
const current = async (page) => (await texts(page, "#log [aria-current] span")).join(" ");

async function press(page, ...keys) {
  for (const key of keys) await page.keyboard.press(key);
}

/** Where a row's lane is, a `fraction` of the way through the time in view. */
async function inLane(page, row, fraction) {
  const lanes = await page.locator("#lanes").boundingBox();
  const { y, height } = await page.locator(".node").nth(row).boundingBox();
  return [lanes.x + 12 + fraction * (lanes.width - 24), y + height / 2];
}

async function laneColour(page, row, fraction) {
  return page.locator("#lanes").evaluate((canvas, [x, y]) => {
    const box = canvas.getBoundingClientRect();
    return canvas.getContext("2d").getImageData(Math.round(x - box.x), y - box.y, 1, 1).data.join();
  }, await inLane(page, row, fraction));
}

const [RUNNING, HALTING, FAILED, BLANK] = ["251,201,61,255", "98,184,238,255", "211,36,36,255", "0,0,0,0"];

const checks = {
  async door(page) {
    assert.equal(await clock(page), "4.000 s");
    assert.equal(await states(page), "failed failed failed halted succeeded succeeded halted");
    await press(page, "Home");
    assert.equal(await states(page), "idle idle idle idle idle idle idle");
    await press(page, "ArrowRight", "ArrowRight", "ArrowRight", "ArrowLeft");
    assert.equal(await states(page), "running running idle idle idle idle idle");
    await press(page, "Shift+ArrowRight", "Shift+ArrowRight");
    assert.equal(await current(page), "2.500 s started #6 Hold");
    await press(page, "Home", "n", "n");
    assert.equal(await current(page), "3.900 s failed #2 Free");
    await page.getByRole("button", { name: "Step" }).click();
    assert.equal(await current(page), "3.900 s halted #6 Hold");
    await press(page, "End", "p");
    assert.equal(await current(page), "3.900 s failed #2 Free");

    await page.getByRole("slider").fill("7");
    assert.equal(await current(page), "2.500 s succeeded #5 Slide/Move");
    await press(page, "ArrowRight");
    assert.equal(await current(page), "2.500 s succeeded #4 Slide", "the slider has the focus");

    await page.mouse.click(...(await inLane(page, 5, 0.25)));
    assert.match(await clock(page), /^1\.7[45]\d s$/);
    assert.equal(await states(page), "running running succeeded running running running idle");
    const fills = await page.$$eval(".label", (all) => all.map((one) => getComputedStyle(one).backgroundColor));
    assert.deepEqual(fills.slice(1, 3), ["rgb(255, 224, 130)", "rgb(165, 214, 167)"]);

    const lane = async (row) => [await laneColour(page, row, 0.31), await laneColour(page, row, 0.7)];
    assert.deepEqual([await lane(5), await lane(6)], [[RUNNING, BLANK], [BLANK, RUNNING]]);
    assert.equal(await laneColour(page, 2, 2.9 / 3), FAILED);
    await press(page, "+", "+");
    assert.deepEqual(await lane(5), [RUNNING, RUNNING]);
    await press(page, "-", "-");

    await page.getByRole("searchbox").fill("hold");
    await press(page, "Enter", "n");
    assert.equal(await page.getByRole("treeitem").count(), 1);
    assert.equal(await current(page), "3.900 s halted #6 Hold");
    await page.getByRole("searchbox").fill("");
  },

  async valve(page) {
    await press(page, "p", "p", "Shift+ArrowRight");
    assert.equal(await current(page), "131084.00000 s started #5 Ventil öffnen/Close");
    assert.equal(await states(page), "halting halting halting halting halted running halted failed");
    await press(page, "ArrowLeft");
    assert.deepEqual(await texts(page, ".old .label"), ["Close"]);
    assert.equal(await laneColour(page, 3, 9.5 / 17), HALTING);
    assert.equal((await texts(page, ".kind"))[2], "SubTree(Valve)");
  },

  async awkward(page) {
    assert.deepEqual((await page.locator(".label").allInnerTexts()).slice(4), [
      "</script><script>document.title = 1</script>",
      "<!--<script> <img src=x> &amp; {data} ${1}",
      'a/b[2] "c" \\',
      "two\\nlines \\u{1b}[31m \\u{202e}",
      "물건  집기",
      "물건  집기",
    ]);
    assert.equal((await texts(page, ".pattern"))[2], '"</script>" =>');
    assert.equal(await page.title(), "Awkward – cargo bt replay");
    assert.equal(await page.locator("script, img").count(), 2);
  },

  async wrapped(page) {
    await press(page, "Home");
    assert.equal(await states(page), "running running succeeded running idle idle idle");
    assert.equal((await texts(page, ".label"))[5], "#5");
    assert.match(await page.locator("#summary").textContent(), /overwritten/);
    assert.match(await page.getByRole("alert").textContent(), /cut short.*no labels/);
  },

  async header(page) {
    await press(page, "ArrowLeft", "ArrowRight", "n", "p", "+");
    assert.match(await page.getByRole("alert").textContent(), /cut short/);
  },

  // No check: this makes docs/images/replay.png, from the page of the navigation example's dump.
  async manual(page) {
    await page.setViewportSize({ width: 1100, height: 900 });
    await press(page, "Home");
    while (!(await current(page)).includes("HasGrip")) await press(page, "n");
    await press(page, "Shift+ArrowRight");
  },

  async large(page) {
    assert.ok((await page.getByRole("treeitem").count()) > 1_000);
    await page.getByRole("slider").fill("50000");
    for (let jump = 0; jump < 5; jump++) {
      await press(page, "n");
      const [, state, node] = /(failed|halting|halted) #(\d+)/.exec(await current(page));
      assert.equal((await texts(page, ".state"))[node], state);
      const [row, view] = [await page.locator(".changed").boundingBox(), await page.locator("main").boundingBox()];
      assert.ok(view.y <= row.y && row.y < view.y + view.height, "the node has come into view");
    }
    // Reported and not asserted, since a busy machine would fail it.
    const { load, step } = await page.evaluate(async () => {
      const began = performance.now();
      for (let step = 0; step < 100; step++) {
        document.getElementById("next").click();
        await new Promise(requestAnimationFrame);
      }
      return { load: performance.getEntriesByType("navigation")[0].loadEventEnd, step: (performance.now() - began) / 100 };
    });
    console.log(`${await page.locator("#summary").textContent()}: opens in ${load.toFixed()} ms, steps in ${step.toFixed()} ms`);
  },
};

await withPage(async (page) => {
  const url = pathToFileURL(file).href;
  const troubles = [];
  page.on("pageerror", (error) => troubles.push(error.message));
  page.on("console", (message) => message.type() === "error" && troubles.push(message.text()));
  page.on("request", (request) => request.url() === url || troubles.push(request.url()));
  await page.goto(url);
  try {
    await checks[check](page);
  } finally {
    await page.screenshot({ path: file.replace(/html$/, "png") });
    assert.deepEqual(troubles, []);
  }
});
