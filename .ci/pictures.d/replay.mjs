// Uses the page of `cargo bt replay` or `cargo bt watch` as a reader would, and leaves screenshots
// beside the file.
//
//     node replay.mjs <cargo-bt> <a check's name> <a dump or a stream> [<more, as JSON>]
//
// cargo-bt/tests/replay/browser.rs records the run for each check.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { pathToFileURL } from "node:url";
import { withBrowser } from "./browser.mjs";
import * as large from "./replay/large.mjs";
import * as live from "./replay/live.mjs";
import * as navigation from "./replay/navigation.mjs";
import * as small from "./replay/small.mjs";

const [tool, name, file, more] = process.argv.slice(2);
const SCREENS = {
  desktop: { viewport: { width: 1280, height: 800 } },
  phone: { viewport: { width: 390, height: 844 }, hasTouch: true, isMobile: true },
};
const replay = (...args) => execFileSync(tool, ["bt", "replay", file, ...args], { encoding: "utf8", stdio: "pipe" });

async function useScreen(browser, screen) {
  const isLive = name in live;
  const page = await browser.newPage({ ...SCREENS[screen], offline: !isLive });
  const troubles = [];
  page.on("pageerror", (error) => troubles.push(error.stack));
  if (!isLive) {
    const url = pathToFileURL(`${file}.html`).href;
    page.on("console", (message) => message.type() === "error" && troubles.push(message.text()));
    page.on("request", (request) => request.url().startsWith(url) || troubles.push(request.url()));
    await page.goto(url);
  }
  try {
    const run = { tool, file, replay, isPhone: screen === "phone", more: more && JSON.parse(more) };
    await { ...small, ...navigation, ...large, ...live }[name](page, run);
  } finally {
    await page.screenshot({ path: `${file}.${name}-${screen}.png` });
    assert.deepEqual(troubles, []);
  }
}

if (!(name in live)) replay("--html", `${file}.html`);
await withBrowser(async (browser) => {
  await useScreen(browser, "desktop");
  if (["navigation", "following"].includes(name)) await useScreen(browser, "phone");
});
