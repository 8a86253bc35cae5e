// A real browser, and two sites for it to visit. BLOXSMITH names the binary, and BROWSER one of those below.

import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { createServer } from "node:http";
import { after } from "node:test";
import { setTimeout } from "node:timers/promises";

import { Builder, By } from "selenium-webdriver";
import { Command } from "selenium-webdriver/lib/command.js";

/** Each one's driver, and what to ask of it. @type {Record<string, [string, object]>} */
const BROWSERS = {
  chromium: ["chromedriver", { browserName: "chrome", "goog:chromeOptions": { args: ["--headless", "--no-sandbox"] } }],
  firefox: ["geckodriver", { browserName: "firefox", "moz:firefoxOptions": { args: ["-headless"] } }],
  webkit: ["WebKitWebDriver", { browserName: "MiniBrowser" }],
};

/** @type {(server: import("node:net").Server) => number} */
const portOf = (server) => /** @type {import("node:net").AddressInfo} */ (server.address()).port;

async function freePort() {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const port = portOf(server);
  await once(server.close(), "close");
  return port;
}

export const browserName = process.env.BROWSER ?? "chromium";
const [program, capabilities] = BROWSERS[browserName];
const port = await freePort();
const service = spawn(program, [`--port=${port}`], { stdio: "ignore" });
for (let tries = 0; tries < 600 && !(await fetch(`http://127.0.0.1:${port}/status`).catch(() => null)); tries++) {
  await setTimeout(100);
}
export const driver = await new Builder().usingServer(`http://127.0.0.1:${port}`).withCapabilities(capabilities).build();
await driver.manage().window().setRect({ width: 1200, height: 900 });

/** @type {Map<string, string>} */
const pages = new Map();
const servers = [0, 1].map(() =>
  createServer((request, response) => {
    response.setHeader("Content-Type", "text/html; charset=utf-8").end(pages.get(request.url ?? "") ?? "");
  }).listen(0, "127.0.0.1"),
);
await Promise.all(servers.map((server) => once(server, "listening")));
after(async () => {
  await driver.quit();
  service.kill();
  for (const server of servers) server.close();
});

/** Gives its address. @param {string} html @param {number} site */
export function serve(html, site = 0) {
  const path = `/${pages.size}.html`;
  pages.set(path, html);
  return `http://127.0.0.1:${portOf(servers[site])}${path}`;
}

/** @type {(input: string, ...words: string[]) => string} */
export const bloxsmith = (input, ...words) => execFileSync(process.env.BLOXSMITH ?? "", words, { input, encoding: "utf8" });

/** Runs in the page, and sees its variables. @type {(code: string) => Promise<any>} */
export const evaluate = (code) => driver.executeScript("return window.eval(arguments[0])", code);

/** @type {(code: string) => Promise<unknown>} */
export const until = (code) => driver.wait(() => evaluate(code), 20_000, code, 30);

/** @type {(id: string) => Promise<string>} */
export const textOf = (id) => evaluate(`document.getElementById("${id}").textContent`);

/** @type {(selector: string) => Promise<void>} */
export const click = (selector) => driver.findElement(By.css(selector)).click();

/** Loads an address, or the same one again. Firefox's driver doesn't wait when the last page had the same hash.
 * @param {string} [address] */
export async function load(address) {
  await driver.switchTo().defaultContent();
  await driver.executeScript("document.documentElement.dataset.left = true");
  if (address) await driver.get(address);
  else await driver.navigate().refresh();
  const isLoaded = 'return document.readyState === "complete" && !document.documentElement.dataset.left';
  await driver.wait(() => driver.executeScript(isLoaded), 20_000, "The page didn't load", 30);
}

/**
 * Opens a pack with nothing stored, and gives its address. `before` runs ahead of the page's own script.
 * With a `frame`, the page is that large, on a long page of the other site, which gives it no permissions.
 * @param {string} pack
 * @param {{ hash?: string, frame?: [number, number], before?: string, options?: string[] }} how
 */
export async function visit(pack, { hash = "", frame, before = "", options = [] } = {}) {
  const setUp = `window.errors = []; addEventListener("error", (event) => errors.push(event.message));
    if (sessionStorage.visit !== location.pathname && !location.hash.includes("again")) localStorage.clear();
    sessionStorage.visit = location.pathname; ${before}`;
  const html = bloxsmith(pack, "convert", "-", "-", "--to", "html", ...options);
  // The tests look into the page with `eval`, which its own policy forbids.
  const address = serve(html.replace("<body>", `<body><script>${setUp}</script>`).replace("script-src", "script-src 'unsafe-eval'"));
  if (frame) {
    const size = `width="${frame[0]}" height="${frame[1]}"`;
    await load(serve(`<body style="margin: 0; height: 3000px"><iframe src="${address}${hash}" ${size} style="border: 0"></iframe>`, 1));
    await driver.switchTo().frame(0);
  } else {
    await load(address + hash);
  }
  await until("lastDrawn === null");
  return address;
}

/** @type {Record<string, string>} */
const KEYS = { U: "\ue013", D: "\ue015", L: "\ue012", R: "\ue014", S: " ", "\n": "\ue006" };

/** Capitals are moves, and anything else is typed. @param {string} keys */
export function press(keys) {
  const actions = [...keys].flatMap((key) => ["keyDown", "keyUp"].map((type) => ({ type, value: KEYS[key] ?? key })));
  return driver.execute(new Command("actions").setParameter("actions", [{ type: "key", id: "keys", actions }]));
}

/** Each finger goes through its strokes, all at once. A stroke is where it comes down and where it lifts.
 * @param {...[number, number, number, number][]} fingers */
export async function touch(...fingers) {
  // WebKitGTK's driver has no touch screen, so there a finger is the mouse.
  const pointerType = browserName === "webkit" ? "mouse" : "touch";
  /** @type {(x: number, y: number) => object} */
  const moveTo = (x, y) => ({ type: "pointerMove", x: Math.round(x), y: Math.round(y), duration: 0 });
  const sources = fingers.map((strokes, index) => ({
    type: "pointer",
    id: `finger ${index}`,
    parameters: { pointerType },
    actions: strokes.flatMap(([x, y, endX, endY]) => [
      moveTo(x, y),
      { type: "pointerDown", button: 0 },
      moveTo((x + endX) / 2, (y + endY) / 2),
      moveTo(endX, endY),
      { type: "pointerUp", button: 0 },
    ]),
  }));
  await driver.execute(new Command("actions").setParameter("actions", sources));
  // A driver may return before the page has had the events.
  await driver.executeAsyncScript("requestAnimationFrame(() => requestAnimationFrame(arguments[0]))");
}

/** A stroke that stays on the middle of an element. @param {string} selector @returns {Promise<[number, number, number, number]>} */
export async function tapOn(selector) {
  const box = `document.querySelector(${JSON.stringify(selector)}).getBoundingClientRect()`;
  const [x, y, width, height] = await evaluate(`["x", "y", "width", "height"].map((side) => ${box}[side])`);
  return [x + width / 2, y + height / 2, x + width / 2, y + height / 2];
}

/** The same for a cell of the board. @param {number} row @param {number} column @returns {Promise<[number, number, number, number]>} */
export async function tapOnCell(row, column) {
  const [x, y] = await evaluate(`view.middleOf([${row}, ${column}]).map((at, axis) => at + canvas.getBoundingClientRect()["xy"[axis]])`);
  return [x, y, x, y];
}
