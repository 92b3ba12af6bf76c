import { execFileSync } from "node:child_process";
import { chromium } from "playwright-core";

/** Lends `use` the Chromium on the path. */
export async function withBrowser(use) {
  const executablePath = execFileSync("which", ["chromium"], { encoding: "utf8" }).trim();
  const args = ["--disable-gpu", "--disable-quic"];
  const browser = await chromium.launch({ executablePath, args });
  try {
    await use(browser);
  } finally {
    await browser.close();
  }
}

/** Lends `use` a page with no network. */
export const withPage = (use) => withBrowser(async (browser) => use(await browser.newPage({ offline: true })));
