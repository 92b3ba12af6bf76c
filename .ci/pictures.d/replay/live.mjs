// The page of `cargo bt watch --serve`, as a stream arrives over a link that drops.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { on, once } from "node:events";
import { readFileSync } from "node:fs";
import { connect } from "node:net";
import { clock, current, lines, press, text } from "./reader.mjs";

const shows = (page, selector, text) => page.locator(selector, { hasText: text }).first().waitFor({ state: "attached" });

async function addressesOf(watcher) {
  let said = "";
  for await (const [more] of on(watcher.stderr, "data")) {
    const found = /Listening on (.+):(\d+)\n.*(http:\S+)\n/.exec((said += more));
    if (found) return { link: { host: found[1], port: found[2] }, url: found[3] };
  }
}

export async function following(page, { tool, file, more: { end } }) {
  const stream = readFileSync(file);
  const watcher = spawn(tool, ["bt", "watch", "--listen", "0", "--serve"], { stdio: ["ignore", "ignore", "pipe"] });
  try {
    const { link, url } = await addressesOf(watcher);
    await page.goto(url);
    await shows(page, "#link", "Waiting");

    const [device, half] = [connect(link), stream.length >> 1];
    device.write(stream.subarray(0, half));
    await shows(page, "#troubles", "Plan");
    assert.equal(await text(page, "#title"), "Mission");
    await page.getByRole("button", { name: "Pause" }).click();
    await press(page, "p");
    const paused = await current(page);
    assert.match(paused, /failed|halted/);

    device.write(stream.subarray(half));
    await shows(page, "#summary", `to ${end}`);
    assert.equal(await current(page), paused);
    await page.reload();
    await shows(page, "#troubles", "HasGrip");
    assert.equal(await current(page), paused);
    await page.getByRole("button", { name: "Follow", exact: true }).click();
    assert.deepEqual([await clock(page), await current(page)], [end, `${end} succeeded #0 Mission`]);

    device.end();
    await shows(page, "#link", "dropped");
    const again = connect(link);
    again.write(Buffer.concat([stream.subarray(0, half >> 1), stream.subarray(half)]));
    await shows(page, "#warnings", "restarted");
    await shows(page, "#warnings", "lost");
    await page.waitForFunction((end) => document.getElementById("clock").value === end, end);
    assert.equal((await lines(page, "#troubles")).filter((line) => /restarted|else = Fault::Stuck/.test(line)).length, 5);
    await shows(page, "#link", "No data");
    again.destroy();
  } finally {
    watcher.kill();
    await once(watcher, "exit");
  }
  await shows(page, "#link", "does not answer");
}
