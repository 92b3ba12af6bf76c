// Draws the picture on stdin with a real tool, and prints the text that a reader would see.
//
//     node draw.mjs dot|rustdoc|<a Mermaid package> screenshot.png < picture
//
// Each text ends in a NUL. Those of nodes come first, in order, and then those of edges.

import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { withPage } from "./browser.mjs";

const [tool, screenshot] = process.argv.slice(2);
const picture = readFileSync(0, "utf8");

async function drawDot(page) {
  const svg = execFileSync("dot", ["-Tsvg"], { input: picture, encoding: "utf8" });
  await page.evaluate((svg) => {
    const parsed = new DOMParser().parseFromString(svg, "image/svg+xml");
    if (parsed.querySelector("parsererror")) throw new Error("dot wrote malformed SVG");
    document.body.append(parsed.documentElement);
  }, svg);
  return { nodes: "g.node", edges: "g.edge" };
}

async function drawMermaid(page) {
  const path = `${import.meta.dirname}/node_modules/${tool}/dist/mermaid.min.js`;
  await page.addScriptTag({ path });
  await page.evaluate(async (picture) => {
    // Without wrapping, every line break that shows is one from the picture.
    mermaid.initialize({ flowchart: { wrappingWidth: 2000, useMaxWidth: false } });
    await mermaid.parse(picture);
    document.body.innerHTML = (await mermaid.render("picture", picture)).svg;
  }, picture);
  return { nodes: "g.node", edges: "g.edgeLabel" };
}

async function drawRustdoc(page) {
  await page.setContent(picture);
  return { nodes: ".top-doc pre", edges: "none" };
}

function visibleTexts(elements) {
  const textOf = (element) => {
    const html = element.matches("pre") ? element : element.querySelector("foreignObject > *");
    if (html) return html.innerText;
    const lines = element.querySelectorAll("text:not(:has(tspan)), text > tspan");
    return [...lines].map((line) => line.textContent).join("\n");
  };
  // Graphviz numbers its nodes, but writes them in an order of its own.
  const number = (element) => Number(/^node(\d+)$/.exec(element.id)?.[1] ?? 0);
  return elements.sort((a, b) => number(a) - number(b)).map(textOf);
}

await withPage(async (page) => {
  const draw = { dot: drawDot, rustdoc: drawRustdoc }[tool] ?? drawMermaid;
  const { nodes, edges } = await draw(page);
  await page.screenshot({ path: screenshot, fullPage: true });
  const texts = [
    ...(await page.$$eval(nodes, visibleTexts)),
    ...(await page.$$eval(edges, visibleTexts)).filter((text) => text !== ""),
  ];
  // A no-break space looks like a space, and a word joiner does not show.
  const asSeen = (text) => text.replaceAll("\u00a0", " ").replaceAll("\u2060", "");
  process.stdout.write(texts.map((text) => `${asSeen(text)}\0`).join(""));
});
