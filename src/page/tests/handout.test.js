// Prints a handout, and reads its pages back with pdftotext.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { test } from "node:test";

import { Command } from "selenium-webdriver/lib/command.js";

import { bloxsmith, driver, evaluate, load, serve } from "./browser.js";

/** In centimetres. */
const PAPERS = { A4: { width: 21, height: 29.7 }, Letter: { width: 21.59, height: 27.94 } };

/** @type {(words: number) => string} */
const wide = (words) =>
  `Bloxorz(name: "Wide", message: "${"Mind the edge. ".repeat(words)}", rows: ["X${".".repeat(17)}", ${`"${".".repeat(18)}", `.repeat(6)} "${".".repeat(17)}O"])`;
/** @type {(name: string) => string} */
const example = (name) => readFileSync(new URL(`../../../levels/${name}.ron`, import.meta.url), "utf8");
const PACKS = {
  "long messages": `Pack(version: 3, levels: [${[0, 30, 60, 0, 400].map(wide).join(", ")}])`,
  mazes: example("number-mazes"),
  mechanisms: example("mechanisms"),
};

/** @type {(text: string, pattern: RegExp) => number} */
const count = (text, pattern) => text.match(pattern)?.length ?? 0;

for (const [name, pack] of Object.entries(PACKS)) {
  test(`in a handout of ${name}, nothing is split, spilled or under 8 pt`, async () => {
    await load(serve(bloxsmith(pack, "convert", "-", "-", "--to", "handout")));
    const least = await evaluate(`Math.min(...[...document.querySelectorAll("figure text")].map((text) =>
      0.75 * Number(text.getAttribute("font-size")) * text.getScreenCTM().a))`);
    assert.ok(least >= 8, `${least} pt`);
    // A word at each end of a box shows in the PDF whether it stayed whole.
    const boxes = await evaluate(`[...document.querySelectorAll(".level, .leg")].map((box) => {
      box.firstElementChild.prepend("OPENS ");
      box.insertAdjacentHTML("beforeend", '<p style="font-size: 4pt; line-height: 1.4">CLOSES</p>');
    }).length`);
    for (const page of Object.values(PAPERS)) {
      const pdf = await driver.execute(new Command("printPage").setParameters({ page, shrinkToFit: false }));
      const pages = execFileSync("pdftotext", ["-", "-"], { input: Buffer.from(String(pdf), "base64"), encoding: "utf8" }).split("\f");
      assert.deepEqual(pages.map((text) => count(text, /CLOSES/g)), pages.map((text) => count(text, /OPENS/g)));
      assert.equal(count(pages.join(""), /OPENS/g), boxes);
      const key = pages.findIndex((text) => text.includes("Answers"));
      assert.ok(pages[key].includes("OPENS") && !pages.slice(key).join("").includes("Fewest moves"));
      assert.ok(pages.slice(0, -1).every((text) => text.trim() !== ""));
    }
  });
}
