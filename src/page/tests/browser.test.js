// Plays exported packs as people would.

import assert from "node:assert/strict";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterEach, test } from "node:test";

import {
  bloxsmith, browserName, click, driver, evaluate, load, press, serve, tapOn, tapOnCell, textOf, touch, until, visit,
} from "./browser.js";

/** @type {(path: string) => string} */
const read = (path) => readFileSync(new URL(`../../../${path}`, import.meta.url), "utf8");

/** @type {(pack: string) => { moves: number, solution: string }[]} */
const solve = (pack) => bloxsmith(pack, "solve", "--json").trim().split("\n").map((line) => JSON.parse(line));

/** @type {(...levels: string[]) => string} */
const packOf = (...levels) => `Pack(version: 3, levels: [${levels.join(", ")}])`;

const LANE = 'Bloxorz(rows: ["X..O"])';
const MAZE = "NumberMaze(start: 2, target: 5, rows: [[4, 3], [5, 7]])";
const GATE = 'Bloxorz(rows: ["X.S-..O"], switches: [(at: (0, 2), extend: [(0, 3)])])';
const FIELD = `Bloxorz(rows: ["X${".".repeat(39)}", ${`"${".".repeat(40)}", `.repeat(38)} "${".".repeat(39)}O"])`;
/** Long enough to end a run of taps. */
const PAUSE_MS = 600;
/** @type {Record<string, [number, number]>} */
const SWIPES = { U: [0, -60], D: [0, 60], L: [-60, 0], R: [60, 0] };

/** Whether the middles of the cells are all on the screen. @type {(cells: string) => Promise<boolean>} */
const areSeen = (cells) =>
  evaluate(`${cells}.every((cell) => view.middleOf(cell).every((at, axis) => at > 0 && at < view.camera.size[axis]))`);

/** What `playtests` says of the page's results. @param {string} pack */
async function report(pack) {
  const folder = mkdtempSync(join(tmpdir(), "bloxsmith-page-"));
  writeFileSync(join(folder, "pack.ron"), pack);
  const lines = bloxsmith(await evaluate("records.toText()"), "playtests", join(folder, "pack.ron"), "-");
  rmSync(folder, { recursive: true });
  return lines;
}

afterEach(async () => assert.deepEqual(await evaluate("window.errors ?? []"), []));

for (const name of ["mechanisms", "number-mazes"]) {
  test(`every level of ${name} is won by keys, and its score is kept`, async () => {
    const pack = read(`levels/${name}.ron`);
    await visit(pack);
    const source = await driver.getPageSource();
    for (const { moves, solution } of solve(pack)) {
      assert.ok(solution.length < 8 || !source.includes(solution));
      await press(solution);
      assert.deepEqual([await textOf("status"), await textOf("shortest")], [`Solved in ${moves} moves`, "No way is shorter."]);
      await press("\n");
    }
    await load();
    await click("#open-menu");
    assert.match(await textOf("progress"), /^All solved/);
  });
}

test("a level with a split is won by swipes and taps", async () => {
  const pack = read("levels/mechanisms.ron");
  const levels = solve(pack);
  const index = levels.findIndex((level) => level.solution.includes("S"));
  await visit(pack, { hash: `#${index + 1}` });
  const [x, y] = await tapOn("#board");
  for (const move of levels[index].solution) {
    if (move === "S") assert.match(await textOf("advice"), /rejoin|switch/);
    await touch([move === "S" ? [20, y, 20, y] : [x, y, x + SWIPES[move][0], y + SWIPES[move][1]]]);
  }
  assert.equal(await textOf("status"), `Solved in ${levels[index].moves} moves`);
});

test("a tap straight after a swipe counts", async () => {
  await visit(packOf(LANE));
  const [x, y] = await tapOn("#board");
  await touch([[x, y, x + 300, y], await tapOn('[data-action="right"]')]);
  await until('element("status").textContent === "Solved in 2 moves"');
});

test("the tap that wins a maze presses nothing else, nor does one before the buttons show", async () => {
  await visit(packOf(MAZE, LANE));
  await press("RRD");
  await touch([await tapOnCell(1, 2)]);
  assert.deepEqual([await textOf("status"), await textOf("name")], ["Solved in 4 moves", "Level 1"]);
  const canPressAtOnce = `restart(); refresh(); document.body.offsetTop; ["right", "right", "down", "right"].forEach(act);
    getComputedStyle(element("next")).pointerEvents !== "none"`;
  assert.equal(await evaluate(canPressAtOnce), false);
  await until('getComputedStyle(element("next")).pointerEvents !== "none"');
  await touch([await tapOn("#next")]);
  await until('element("name").textContent === "Level 2"');
});

for (const frame of /** @type {[number, number][]} */ ([[802, 290], [740, 325], [640, 360], [390, 720]])) {
  test(`at ${frame.join("×")} the whole board and every control can be seen`, async () => {
    const stage = `Bloxorz(message: "${"Words. ".repeat(80)}", rows: ["X${".".repeat(14)}", ${`"${".".repeat(15)}", `.repeat(8)} "${".".repeat(14)}O"])`;
    const maze = `NumberMaze(start: 1, target: 1, rows: [${`[${"1, ".repeat(10)}], `.repeat(10)}])`;
    await visit(packOf(stage, maze), { frame });
    for (const [index, corners] of ["[[0, 0], [0, 14], [9, 0], [9, 14]]", "[[0, -1], [9, 10]]"].entries()) {
      await evaluate(`openLevel(${index}); act("right")`);
      await until("lastDrawn === null");
      assert.ok((await areSeen(corners)) && (await evaluate("view.camera.scale")) >= 17);
      assert.equal(await evaluate('element("notes").scrollTop'), 0);
      const controlsFit = `[...document.querySelectorAll("header button, footer button")].every((button) =>
        button.getBoundingClientRect().right <= innerWidth && button.getBoundingClientRect().bottom <= innerHeight)`;
      assert.ok(await evaluate(controlsFit));
    }
  });
}

test("a large level opens whole, follows the block, and goes back to the overview", async () => {
  await visit(packOf(FIELD), { frame: [802, 293] });
  assert.ok(await areSeen("[[0, 0], [39, 39]]"));
  await press("RD");
  await until("lastDrawn === null");
  assert.deepEqual([await areSeen("session.position.piece"), await areSeen("[[39, 39]]")], [true, false]);
  await evaluate('element("zoom").click()');
  await press("D");
  await until("lastDrawn === null");
  assert.ok(await areSeen("[[0, 0], [39, 39]]"));
});

/** Sends the events of a finger that moves right by `across` on an element, over so many milliseconds.
 * @type {(id: string, across: number, time: number, finger?: number) => string} */
const strokeOn = (id, across, time, finger = 1) => `[["down", 0, 0], ["move", ${across}, ${time}], ["up", ${across}, ${time}]].map(([type, x, time]) => () => {
  const event = new PointerEvent("pointer" + type, { bubbles: true, pointerId: ${finger}, isPrimary: ${finger === 1}, pointerType: "touch", clientX: ${200 * finger} + x, clientY: 200 });
  element("${id}").dispatchEvent(Object.defineProperty(event, "timeStamp", { value: time }));
})`;
const NO_CAPTURE = "Element.prototype.setPointerCapture = () => {};";

test("on a zoomed board a slow drag pans, a flick moves, and Undo brings the camera back", async () => {
  await visit(packOf(FIELD), { before: NO_CAPTURE });
  await evaluate(`view.camera.zoom = 90; act("right")`);
  await until("lastDrawn === null");
  await evaluate(`${strokeOn("board", -2000, 600)}.forEach((send) => send())`);
  assert.deepEqual([await textOf("moves"), await areSeen("session.position.piece")], ["1 move", false]);
  await press("z");
  await until("lastDrawn === null");
  assert.ok(await areSeen("session.position.piece"));
  await evaluate(`${strokeOn("board", 60, 80)}.forEach((send) => send())`);
  assert.equal(await textOf("moves"), "1 move");
});

test("a pinch with one finger beside the board is a pinch", async () => {
  await visit(packOf(FIELD), { before: NO_CAPTURE });
  const scale = await evaluate("view.camera.scale");
  await evaluate(`const [a, b] = [${strokeOn("board", -90, 50)}, ${strokeOn("advice", 90, 50, 2)}]; [0, 1, 2].forEach((step) => (a[step](), b[step]()))`);
  assert.ok((await evaluate("view.camera.scale")) > 1.5 * scale && (await textOf("moves")) === "0 moves");
});

test("a held Undo repeats, and advice is whole on the smallest phone", async () => {
  await visit(packOf(FIELD), { frame: [320, 568] });
  await press("RDRD");
  await evaluate('document.querySelector("[data-action=undo]").dispatchEvent(new PointerEvent("pointerdown", { bubbles: true }))');
  await until('element("moves").textContent === "0 moves"');
  await evaluate('element("advice").textContent = say("cubes") + say("spaceToSwap")');
  assert.ok(await evaluate('element("advice").scrollHeight <= element("advice").clientHeight'));
});

test("in Safari, a frame of another site says that scores may be forgotten", async () => {
  const before = 'Object.defineProperty(navigator, "vendor", { value: "Apple Computer, Inc." });';
  await visit(packOf(LANE), { before, frame: [640, 480] });
  assert.match(await evaluate('element("notes").innerText'), /Safari may forget/);
  await visit(packOf(LANE), { before });
  assert.ok(await evaluate('element("not-stored").hidden'));
});

test("in a frame the arrows play at once, and the results are copied", async () => {
  await visit(packOf(LANE), { frame: [802, 293], before: 'addEventListener("copy", () => (window.copied = true));' });
  await press("DzRR");
  assert.equal(await textOf("status"), "Solved in 2 moves");
  await press("m");
  await evaluate('element("copy").focus()');
  await press("\n");
  await until('window.copied && element("copied").textContent.startsWith("Copied")');
  assert.ok(await evaluate('element("results").getBoundingClientRect().top < innerHeight - 20'));
  assert.match(await report(packOf(LANE)), /1 of 1 solved it.* 2 moves.*1 fall/);
  await driver.switchTo().defaultContent();
  assert.equal(await evaluate("scrollY"), 0);
});

test("letters go by their place on any layout, and a held arrow acts once", async () => {
  await visit(packOf('Bloxorz(rows: ["X......O"])'));
  /** @type {(key: string, code: string, repeat?: boolean) => Promise<number>} */
  const movesAfter = (key, code, repeat = false) =>
    evaluate(`dispatchEvent(new KeyboardEvent("keydown", ${JSON.stringify({ key, code, repeat })})); session.earlier.length`);
  assert.deepEqual([await movesAfter("в", "KeyD"), await movesAfter("ArrowRight", "ArrowRight", true)], [1, 1]);
  // AZERTY's up and Colemak's down both fall off, and Ctrl+Z takes that back.
  for (const [key, code] of [["z", "KeyW"], ["r", "KeyS"]]) {
    assert.equal(await movesAfter(key, code), 2);
    await evaluate('dispatchEvent(new KeyboardEvent("keydown", { key: "z", code: "KeyW", ctrlKey: true }))');
  }
  assert.equal(await movesAfter("z", "KeyY"), 0);
  await press("RRR");
  assert.deepEqual([await movesAfter("я", "KeyZ"), await movesAfter("к", "KeyR")], [2, 0]);
});

test("Space presses a focused button, and Enter goes on after a win wherever the focus was", async () => {
  await visit(packOf(LANE, MAZE));
  await evaluate('element("open-menu").focus()');
  await press("S");
  assert.ok(await evaluate("isMenuOpen()"));
  await press("m");
  await evaluate('element("open-menu").focus()');
  await press("RR\n");
  assert.deepEqual([await textOf("name"), await evaluate("isMenuOpen()")], ["Level 2", false]);
});

test("a tile is introduced once, and a switch shows its wires when it is tapped or pressed", async () => {
  await visit(packOf(GATE, GATE.replace("X.S", "XES")));
  await click("#understood");
  assert.match(await textOf("lesson-text"), /^Soft switch/);
  await touch([await tapOnCell(0, 2)]);
  assert.equal(await textOf("advice"), "Soft switch: + extends");
  await touch([await tapOnCell(0, 4)]);
  assert.deepEqual(await evaluate("session.lit"), []);
  await press("R");
  assert.deepEqual(await evaluate("session.lit"), [[0, 2]]);
  assert.deepEqual(await evaluate("openLevel(1); lessons"), ["E", "-"]);
});

test("a maze says why a step is refused, even the first, and when none is left", async () => {
  await visit(packOf(MAZE, "NumberMaze(start: 1, target: 1, rows: [[2, 5], [7, 1]])"), { before: "delete CanvasRenderingContext2D.prototype.roundRect;" });
  await press("U");
  assert.match(await textOf("advice"), /can't go that way/);
  await press("RD");
  assert.match(await textOf("advice"), /^2 \+ 4 = 6, and 5 doesn't divide 6/);
  await until("lastDrawn === null");
  await evaluate("openLevel(1)");
  await press("R");
  assert.equal(await textOf("status"), "No step is left");
  assert.match(await textOf("shortest"), /^1 \+ 2 = 3/);
});

test("two tabs are one tester, and neither loses the other's attempts", async () => {
  const address = await visit(packOf(LANE));
  const first = await driver.getWindowHandle();
  await driver.switchTo().newWindow("tab");
  await load(`${address}#again`);
  await press("RLRR");
  assert.equal(await textOf("shortest"), "The shortest way takes 2 moves.");
  const tester = await evaluate("records.player().id");
  await driver.close();
  await driver.switchTo().window(first);
  await until('element("best").textContent === "Your best: 4"');
  await evaluate('act("right")');
  const found = await evaluate("[records.player().id, records.of(session.level).best, records.of(session.level).attempts.map((each) => each.keys)]");
  assert.deepEqual(found, [tester, 4, ["RLRR", "R"]]);
});

test("the place is kept, and a new player starts afresh", async () => {
  const address = await visit(packOf(LANE, GATE, MAZE));
  await press("RR");
  await evaluate("openLevel(2)");
  await load(serve(""));
  await load(address);
  assert.equal(await textOf("name"), "Level 3");
  const tester = await evaluate("records.player().id");
  await click("#open-menu");
  await driver.actions().doubleClick(await driver.findElement({ id: "afresh" })).perform();
  assert.equal(await evaluate("records.of(pack.levels[0]).best"), 2);
  await driver.sleep(PAUSE_MS);
  await click("#afresh");
  assert.deepEqual([await textOf("name"), await textOf("best")], ["Level 1", ""]);
  assert.notEqual(await evaluate("records.player().id"), tester);
});

test("a new player is one pack's, outlasts a new title, and gets nothing from an older tab", async () => {
  /** @type {(title: string, ...levels: string[]) => string} */
  const titled = (title, ...levels) => packOf(...levels).replace("levels", `title: "${title}", levels`);
  await visit(titled("One", LANE, GATE));
  await press("RRrR");
  await evaluate("window.older = session; records.addPlayer(); older.move('D')");
  const player = await evaluate("records.player().id");
  await visit(titled("Other", LANE, MAZE), { hash: "#again" });
  assert.equal(await evaluate("records.of(pack.levels[0]).best"), 2);
  await visit(titled("Retitled", LANE, GATE), { hash: "#again" });
  assert.deepEqual(await evaluate("[records.player().id, records.of(pack.levels[0]).attempts]"), [player, []]);
  await press("RLRR");
  assert.match(await report(packOf(LANE, GATE)), /2 of 2 solved it/);
});

test("Undo reverses a restart, and a reload resumes the attempt", async () => {
  await visit(packOf(FIELD));
  await press("RDRzDrR");
  await load();
  assert.equal(await textOf("moves"), "1 move");
  await press("zz");
  assert.equal(await textOf("moves"), "3 moves");
  await load();
  await press("R");
  assert.deepEqual(await evaluate("records.of(session.level).attempts.map((each) => each.keys)"), ["RDRZDR", "RZ"]);
});

test("a finger that goes on tapping after a fall doesn't press Try again", async () => {
  await visit(packOf(LANE));
  await press("RD");
  await until('getComputedStyle(document.querySelector(".lost")).pointerEvents !== "none"');
  const again = await tapOn('.lost [data-action="restart"]');
  await touch([await tapOn("#status"), again]);
  assert.equal(await textOf("moves"), "2 moves");
  await driver.sleep(PAUSE_MS);
  await touch([again]);
  await until('element("moves").textContent === "0 moves"');
});

test("results find a level that was changed after the page was made", async () => {
  await visit(packOf('Bloxorz(rows: ["#####", "#X..O"])'));
  await press("RR");
  assert.match(await report(packOf(MAZE, LANE)), /Level 2: older results.*1 of 1 solved it/);
});

test("what a page of release 0.2 stored still shows", async () => {
  const pack = read("tests/fixtures/version-1.ron").replace("XX#", "XXO");
  await visit(pack, { before: `Object.assign(localStorage, ${read("tests/fixtures/scores-2.json")});` });
  assert.deepEqual([await evaluate("current"), await evaluate("records.player().id")], [1, "5eed"]);
  assert.equal(await evaluate("records.of(pack.levels[0]).best"), 4);
});

test("scores from the released page still show", async () => {
  const pack = read("tests/fixtures/version-1.ron").replace("XX#", "XXO");
  await visit(pack, { before: `Object.assign(localStorage, ${read("tests/fixtures/scores-1.json")});` });
  await press("m");
  assert.equal(await textOf("progress"), "2 of 3 solved");
  assert.equal((await report(pack)).match(/1 of 1 solved it/g)?.length, 2);
});

test("storage that is full is spoken of, and the results can still be copied", async () => {
  await visit(packOf(LANE), { before: 'Storage.prototype.setItem = () => { throw new Error("full"); };' });
  await press("RR");
  assert.equal(await evaluate('element("not-stored").hidden'), false);
  assert.match(await report(packOf(LANE)), /1 of 1 solved it/);
});

test("thinking before a restart is timed, and time in the menu isn't", async () => {
  await visit(packOf(LANE), { before: "var clock = 0; performance.now = () => clock;" });
  for (const [seconds, keys] of /** @type {[number, string][]} */ ([[1, "R"], [8, "r"], [1, "m"], [50, "m"], [2, "RR"]])) {
    await evaluate(`clock += ${1000 * seconds}`);
    await press(keys);
  }
  assert.match(await report(packOf(LANE)), /on try 2, in 2 moves and 12 s/);
});

test("the words follow the browser, unless a language was chosen", async () => {
  const before = 'Object.defineProperty(navigator, "languages", { value: ["fr", "zh-CN", "en"] });';
  for (const [options, name] of /** @type {[string[], string][]} */ ([[[], "第 1 关"], [["--language", "en"], "Level 1"]])) {
    await visit(packOf(LANE), { before, options });
    assert.equal(await textOf("name"), name);
  }
});

test("sound is made until it is muted, and none is queued while audio is suspended", async () => {
  const before = `var tones = 0, state = "suspended"; OscillatorNode.prototype.start = OscillatorNode.prototype.stop = () => tones++;
    Object.defineProperty(AudioContext.prototype, "state", { get: () => state });`;
  await visit(packOf(LANE), { before });
  await press("RL");
  assert.equal(await evaluate('state = "running"; tones'), 0);
  await press("Rm");
  const tones = await evaluate("tones");
  await click("#mute");
  await press("mR");
  assert.ok(tones > 0 && (await evaluate("tones")) === tones);
});

test("with scripts off, the page says to open it in a browser", async () => {
  const page = serve(bloxsmith(packOf(LANE), "convert", "-", "-", "--to", "html").replace(/<script[^]*<\/script>/, ""));
  await load(page);
  assert.match(await driver.executeScript("return document.body.innerText"), /^To play, open this file in a web browser[^←]*$/);
  await load(serve(""));
});

test("names and messages stay text, in their own direction, and notes stay out", async () => {
  const text = "שלום! </script><!-- <script> <img src=x> &amp; <!-- scripts -->";
  const about = `author: "${text}", message: "${text}", notes: "private notes"`;
  await visit(`Pack(version: 3, title: "${text}", ${about}, levels: [Bloxorz(name: "${text}", ${about}, rows: ["X..O"])])`);
  assert.deepEqual([await driver.getTitle(), await textOf("name"), await textOf("message")], [text, text, text]);
  assert.deepEqual(await evaluate('[getComputedStyle(element("name")).direction, document.images.length]'), ["rtl", 0]);
  assert.ok(!(await driver.getPageSource()).includes("private notes"));
});

// Last, since Chromium's driver sends no more touches to a tab after two at once.
test("two fingers zoom, and don't move the block", { skip: browserName === "webkit" && "its driver has no touch" }, async () => {
  await visit(packOf(FIELD));
  const [[x, y], scale] = [await tapOn("#board"), await evaluate("view.camera.scale")];
  await touch([[x - 40, y, x - 120, y]], [[x + 40, y, x + 120, y]]);
  assert.ok((await evaluate("view.camera.scale")) > 2 * scale);
  assert.equal(await textOf("moves"), "0 moves");
});
