// Joins the page's elements, the keys and touch to the game.

element("no-script").remove();
element("game").hidden = false;
putWords();

const canvas = /** @type {HTMLCanvasElement} */ (element("board"));
const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");

const touchScreen = matchMedia("(pointer: coarse)");

let current = 0;
let session = new Session(pack.levels[0]);
let view = new View(canvas, pack.levels[0]);
/** What the level has that the player hasn't been told of. The first is shown. @type {string[]} */
let lessons = [];
/** When the last picture was drawn, while another is on its way. @type {number | null} */
let lastDrawn = null;

const isMenuOpen = () => !element("menu").hidden;

/** @param {number} now */
function draw(now) {
  const seconds = clamp((now - (lastDrawn ?? now)) / 1000, 0, 0.1);
  if (reducedMotion.matches) session.skipAnimation();
  session.tick(seconds);
  const isMoving = view.draw(session, lessons[0], reducedMotion.matches ? Infinity : seconds) || session.isAnimated();
  element("zoom").hidden = view.camera.isWhole() && !view.camera.isCramped();
  element("zoom").textContent = say(view.camera.isWhole() ? "follow" : "overview");
  lastDrawn = isMoving ? now : null;
  if (isMoving) requestAnimationFrame(draw);
}

/** @param {Maze} maze */
function mazeAdvice(maze) {
  const { position, refused, earlier } = session;
  const [here, before] = position.piece;
  const [a, b, sum] = [numberAt(maze, before) ?? 0, numberAt(maze, here) ?? 0, sumAt(maze, position.piece)];
  const next = earlier.length === 0 ? say("mazeStart") : say("divide", { a, b, sum });
  if (!refused) return next;
  const n = numberAt(maze, refused);
  if (isSame(refused, before)) return `${say("noReturn")} ${next}`;
  return n === undefined || refused[1] < 0 ? `${say("noWay")} ${next}` : say("noDivisor", { a, b, n, sum });
}

/** What the line beside the board says. */
function advice() {
  const { level, position, earlier, lit } = session;
  if (position.ending !== "playing") return "";
  if (level.puzzle === "maze") return mazeAdvice(level);
  const meaning = lit.length > 0 && session.litAt === earlier.length && meaningOf(tileAt(level, position.flipped, lit[0]));
  if (meaning) {
    const wires = level.switches?.find((entry) => isSame(entry.at, lit[0]));
    const signs = WIRES.filter(([list]) => wires?.[list]).map(([list, sign]) => `${sign} ${say(`${list}s`)}`);
    return `${meaning[0]}: ${signs.join(", ") || meaning[1]}`;
  }
  if (isSplit(position.piece)) return `${say("cubes")} ${say(touchScreen.matches ? "tapToSwap" : "spaceToSwap")}`;
  return earlier.length > 0 ? "" : `${say("roll")} ${level.switches ? say("tapSwitch") : ""}`;
}

/** What the attempt came to, and a remark on it. */
function outcome() {
  const { level, position, earlier } = session;
  if (session.ending() === "playing") return ["", ""];
  if (position.ending === "won") {
    const remark = level.shortest === earlier.length ? say("perfect") : say("shortest", { moves: sayMoves(level.shortest ?? 0) });
    return [say("solved", { moves: sayMoves(earlier.length) }), level.shortest === null ? "" : remark];
  }
  if (level.puzzle === "maze") {
    const [b, a] = position.piece.map((cell) => numberAt(level, cell) ?? 0);
    return [say("stuck"), say("noneDivides", { a, b, sum: a + b })];
  }
  const hasBroken = isSame(...position.piece) && tileAt(level, position.flipped, position.piece[0]) === "E";
  return [say(hasBroken ? "broke" : "fell"), ""];
}

function refresh() {
  const { level, earlier } = session;
  const best = records.of(level).best;
  element("moves").textContent = sayMoves(earlier.length);
  element("best").textContent = best === undefined ? "" : say("best", { n: best });
  element("advice").textContent = advice();
  [element("status").textContent, element("shortest").textContent] = outcome();
  element("not-stored").hidden = store.refused.size === 0 && !isForgetful();
  element("not-stored").textContent = say(store.refused.size > 0 ? "notStored" : "mayForget");
  element("mute").textContent = say(store.get("muted") ? "soundOff" : "soundOn");
  document.body.dataset.ending = session.ending();
  if (lastDrawn === null) {
    lastDrawn = performance.now();
    requestAnimationFrame(draw);
  }
}

function showLesson() {
  element("lesson").hidden = lessons.length === 0;
  element("lesson-text").replaceChildren(...lessons.slice(0, 1).map(meaningElement));
  element("understood").textContent = say("understood") + (lessons.length > 1 ? " ›" : "");
}

function noteLessonAsKnown() {
  store.set("known", [...new Set([...(store.get("known") ?? []), ...lessons.slice(0, 1)])]);
}

function nextLesson() {
  noteLessonAsKnown();
  lessons.shift();
  showLesson();
}

/** @param {Direction} direction */
function move(direction) {
  const before = session.earlier.length;
  session.move(direction);
  view.camera.noteMove();
  if (session.earlier.length === before || lessons.length === 0) return;
  noteLessonAsKnown();
  // The lesson is about what the block has come to. The last one stays, so that the board doesn't move under a finger.
  const near = tilesNearTheBlock();
  const due = lessons.find((lesson) => near.has(lesson));
  if (due && due !== lessons[0]) {
    lessons = [due, ...lessons.slice(1).filter((lesson) => lesson !== due)];
    showLesson();
  }
}

function tilesNearTheBlock() {
  const REACH = 3;
  const { level, position } = session;
  const [[row, column], tiles] = [position.piece[0], new Set()];
  if (level.puzzle === "maze") return tiles;
  for (const line of level.rows.slice(Math.max(0, row - REACH), row + REACH + 1)) {
    for (const tile of line.slice(Math.max(0, column - REACH), column + REACH + 1)) tiles.add(tile);
  }
  return tiles;
}

function restart() {
  if (session.earlier.length === 0) return;
  session = session.afresh();
  view.camera.follows = true;
}

function undo() {
  const restarted = session.beforeRestart();
  if (restarted) session = restarted;
  else session.undo();
  view.camera.noteMove();
}

function swap() {
  session.swap();
  view.camera.noteMove();
}

/** @param {number} index */
function openLevel(index) {
  const level = pack.levels[index];
  session.pause();
  [current, session] = [index, new Session(level)];
  lessons = subjectsOf(level).filter((subject) => !store.get("known")?.includes(subject));
  showLesson();
  element("name").textContent = nameOf(index);
  element("place").textContent = [`${index + 1} / ${pack.levels.length}`, byline(level.author)].filter(Boolean).join(" · ");
  element("message").textContent = level.message ?? "";
  element("notes").scrollTop = 0;
  element("next").textContent = say(index + 1 < pack.levels.length ? "next" : "finish");
  element("swap").hidden = level.puzzle === "maze" || !level.splits;
  view = new View(canvas, level);
  records.keepPlace(index);
  try {
    history.replaceState(null, "", `#${index + 1}`);
  } catch {
    console.warn("A page in a sandboxed frame can't change its address.");
  }
  showMenu(false);
  refresh();
}

function openLevelInAddress() {
  const index = Number(location.hash.slice(1)) - 1;
  openLevel(pack.levels[index] ? index : records.place());
}

/** The clock runs only while the board can be seen. */
function followAttention() {
  if (isMenuOpen() || document.hidden) session.pause();
  else session.resume();
}

/** @param {boolean} isOpen */
function showMenu(isOpen) {
  element("menu").hidden = !isOpen;
  element("game").inert = isOpen;
  followAttention();
  if (isOpen) fillMenu(current, openLevel);
  element(isOpen ? "close" : "board").focus({ preventScroll: true });
}

/** It takes a second press. */
function startAfresh() {
  if (element("afresh").textContent === say("afresh")) {
    element("afresh").textContent = say("confirmAfresh");
    return;
  }
  records.addPlayer();
  openLevel(0);
}

/** By the name in a button's `data-action`. @type {Record<string, () => void>} */
const ACTIONS = {
  up: () => move("U"),
  down: () => move("D"),
  left: () => move("L"),
  right: () => move("R"),
  swap,
  undo,
  restart,
  next: () => (current + 1 < pack.levels.length ? openLevel(current + 1) : showMenu(true)),
  proceed: () => ({ won: ACTIONS.next, lost: restart, playing: () => {} })[session.ending()](),
  zoom: () => view.camera.toggleOverview(),
  understood: nextLesson,
  menu: () => showMenu(!isMenuOpen()),
  close: () => showMenu(false),
  copy: copyResults,
  mute: () => store.set("muted", !store.get("muted")),
  afresh: startAfresh,
};

/** @param {string} action */
function act(action) {
  ACTIONS[action]();
  refresh();
}

addEventListener("keydown", (event) => {
  const action = actionOfKey(event);
  const isForButton = (action === "proceed" || action === "swap") && document.activeElement?.matches("button");
  if (!action || isForButton || (isMenuOpen() && action !== "menu")) return;
  event.preventDefault();
  // A held arrow would run off the board.
  if (event.repeat && action !== "undo") return;
  // Whoever plays with the keys has finished with any button, so Space and Enter are the game's again.
  canvas.focus({ preventScroll: true });
  act(action);
});

/** When a finger or the mouse last came down, and when it did before that. */
let [lastPress, pressBefore] = [-Infinity, -Infinity];
addEventListener("pointerdown", (event) => ([pressBefore, lastPress] = [lastPress, event.timeStamp]), { capture: true });

/** Whether the click belongs to a run of taps that began before this button, or its question, was there.
 * @param {HTMLButtonElement} button @param {MouseEvent} event */
function isStray(button, event) {
  const RUN_OF_TAPS_MS = 500;
  const isNew = button.closest("#outcome") ? button.dataset.action !== "undo" : button.textContent === say("confirmAfresh");
  return isNew && event.detail > 0 && lastPress - pressBefore < RUN_OF_TAPS_MS;
}

/** The timer of a held Undo button, and whether it has acted since the last press. */
let [repeater, hasRepeated] = [0, false];
/** @param {number} delay */
function repeatUndo(delay) {
  repeater = window.setTimeout(() => {
    hasRepeated = true;
    act("undo");
    // Going back into an attempt that was restarted takes a press of its own.
    if (session.earlier.length > 0) repeatUndo(120);
  }, delay);
}
addEventListener("pointerdown", ({ target }) => {
  clearTimeout(repeater);
  hasRepeated = false;
  if (target instanceof HTMLElement && target.dataset.action === "undo") repeatUndo(450);
});
for (const type of ["pointerup", "pointercancel", "blur"]) addEventListener(type, () => clearTimeout(repeater));

for (const button of document.querySelectorAll("button")) {
  button.addEventListener("click", (event) => {
    if (isStray(button, event) || (event.detail > 0 && hasRepeated)) return;
    if (event.detail > 0 && !isMenuOpen()) canvas.focus({ preventScroll: true });
    act(button.dataset.action ?? "");
  });
}
element("heading").addEventListener("click", () => act("menu"));
element("menu").addEventListener("click", (event) => event.target === element("menu") && act("close"));

/** @type {(across: number, down: number) => void} */
const go = (across, down) => act(Math.abs(across) > Math.abs(down) ? (across > 0 ? "right" : "left") : down > 0 ? "down" : "up");

/** @param {Spot} pixel */
function tap(pixel) {
  const { level, position } = session;
  const [cell, here] = [view.cellAt(pixel), position.piece[0]];
  canvas.focus({ preventScroll: true });
  if (level.puzzle === "maze") {
    if (distance(cell, here) === 1) go(cell[1] - here[1], cell[0] - here[0]);
    return;
  }
  const tile = tileAt(level, position.flipped, cell);
  const isOnCube = position.piece.some((own) => isSame(own, cell));
  if (isSplit(position.piece) && (isOnCube || !meaningOf(tile))) return act("swap");
  session.light(meaningOf(tile) ? [cell] : []);
  refresh();
}

watchGestures(canvas, {
  swipe: go,
  tap,
  canPan: () => !view.camera.isWhole(),
  grab(from, to, factor) {
    view.camera.grab(from, to, factor);
    refresh();
  },
});

document.title = element("title").textContent = pack.title || say("untitled");
element("author").textContent = byline(pack.author);
element("about").textContent = pack.message;
addEventListener("hashchange", openLevelInAddress);
addEventListener("storage", () => (session.player.id === records.player().id ? refresh() : openLevel(current)));
document.addEventListener("visibilitychange", followAttention);
new ResizeObserver(refresh).observe(canvas);
// In a frame, the keys go to the page round the game until it takes them.
window.focus();
openLevelInAddress();
