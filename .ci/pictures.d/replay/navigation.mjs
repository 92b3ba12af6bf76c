// Checks on the navigation example's run, for a desktop and for a phone.

import assert from "node:assert/strict";
import { clock, coloursAlong, current, inLane, lines, row, scrollBy, text, texts } from "./reader.mjs";

export async function navigation(page, run) {
  const troubles = await lines(page, "#troubles");
  assert.ok(troubles.some((line) => /failed #\d+ Plan in Navigate gave an Err$/.test(line)), troubles.join("\n"));
  assert.ok(troubles.some((line) => /failed #\d+ HasGrip in Navigate\/Drive else = Fault::Stuck$/.test(line)));
  assert.ok(await page.locator("#troubles li").first().isVisible());
  await clickEveryMark(page, run);
  await handOnAMoment(page);
  if (run.isPhone) await useFingers(page);
}

/** Finds the marks by their pixels, and expects the failures and halts of the text replay. */
async function clickEveryMark(page, { replay, isPhone }) {
  const changes = [...replay().matchAll(/(\S+ s) +(failed|halted) +#(\d+)/g)];
  assert.ok(changes.length > 30);
  for (const index of [...new Set(changes.map((change) => Number(change[3])))].sort((a, b) => a - b)) {
    const view = await page.locator("#scroller").boundingBox();
    while (!(await row(page, index).count())) await scrollBy(page, view.height - 50);
    await scrollBy(page, (await row(page, index).boundingBox()).y - view.y);
    const [[, y], lanes] = [await inLane(page, row(page, index), 0), await page.locator("#lanes").boundingBox()];
    const shown = [];
    const pixels = await coloursAlong(page, y);
    for (const [x, colour] of pixels.entries()) {
      if (!/failed|halted/.test(colour) || pixels[x - 1] === colour) continue;
      await (isPhone ? page.touchscreen.tap(lanes.x + x + 1, y) : page.mouse.click(lanes.x + x + 1, y));
      const state = await row(page, index).locator(".state").textContent();
      assert.equal(`mark-${state}`, colour);
      shown.push(`${await clock(page)} ${state} ${index}`);
    }
    assert.deepEqual(shown, changes.filter((change) => change[3] == index).map((change) => change.slice(1).join(" ")));
  }
}

async function handOnAMoment(page) {
  await page.getByRole("searchbox").fill("drive | watch");
  await page.locator("#troubles li", { hasText: "HasGrip" }).first().click();
  await page.getByRole("button", { name: "Zoom in" }).click();
  await page.waitForFunction(() => location.hash.includes("zoom"));
  const look = async () => [await current(page), await text(page, "#detail"), await lines(page, "#values"), await page.getByRole("searchbox").inputValue()];
  const [seen, address] = [await look(), page.url()];
  assert.deepEqual(seen[2], ["speed 0.0", "grip 0.1", seen[2][2], "motors true", 'fault "stuck" was "no path"']);
  assert.match(seen[1], /HasGrip in Navigate\/Drive: failed at .*Fault::Stuck/);

  await page.goto("about:blank");
  await page.goto(address);
  assert.deepEqual([await look(), page.url()], [seen, address]);
  assert.deepEqual(await texts(page, "[aria-selected=true] .state"), ["failed"]);
  await page.goto(address.replace(/#.*/, "#change=2&node=9999&zoom=x"));
  assert.match(await current(page), /^0\.000 s/);
  await page.goto(address);
  assert.deepEqual(await look(), seen);
  await page.getByRole("searchbox").fill("");
}

async function useFingers(page) {
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 390);
  for (const button of await page.locator("button:visible").all()) {
    const { width, height } = await button.boundingBox();
    assert.ok(Math.min(width, height) >= 40, await button.textContent());
  }
  const boxes = await page.$$eval("#legend span, #title, #summary", (all) => all.map((one) => one.getBoundingClientRect().toJSON()));
  const overlap = (a, b) => a !== b && a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
  assert.ok(!boxes.some((one) => boxes.some((other) => overlap(one, other))));

  await scrollBy(page, 600 - (await page.locator("#scroller").evaluate((scroller) => scroller.scrollTop)));
  assert.deepEqual(await page.$$eval(".label", (all) => all.filter((one) => one.scrollWidth > one.clientWidth).map((one) => one.textContent)), []);
  const [before, view] = [await current(page), await page.locator("#scroller").boundingBox()];
  const finger = await page.context().newCDPSession(page);
  const touch = (type, down) => finger.send("Input.dispatchTouchEvent", { type, touchPoints: down ? [{ x: 200, y: view.y + down }] : [] });
  for (const [step, down] of [150, 130, 100, 60, 20].entries()) await touch(step ? "touchMove" : "touchStart", down);
  await touch("touchEnd");
  await page.waitForFunction(() => document.getElementById("scroller").scrollTop > 650);
  assert.equal(await current(page), before);
}

// No check: this makes docs/images/replay.png.
export async function manual(page) {
  await page.setViewportSize({ width: 1280, height: 900 });
  await page.locator("#troubles li", { hasText: "HasGrip" }).first().click();
  await page.mouse.move(0, 0);
}
