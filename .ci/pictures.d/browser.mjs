import { execFileSync } from "node:child_process";
import { chromium } from "playwright-core";

/** Lends `use` a page of the Chromium on the path, with no network. */
export async function withPage(use) {
  const executablePath = execFileSync("which", ["chromium"], { encoding: "utf8" }).trim();
  const args = ["--disable-gpu", "--disable-quic"];
  const browser = await chromium.launch({ executablePath, args });
  try {
    await use(await browser.newPage({ offline: true }));
  } finally {
    await browser.close();
  }
}
