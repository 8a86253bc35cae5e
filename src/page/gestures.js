// Tells swipes and taps from pinches and drags.
/* exported watchGestures */

/**
 * @typedef {object} GestureHandlers
 * @property {(across: number, down: number) => void} swipe
 * @property {(pixel: Spot) => void} tap
 * @property {(from: Spot, to: Spot, factor: number) => void} grab
 * @property {() => boolean} canPan
 */

const SHORTEST_SWIPE = 18;
/** On a board that can be dragged, only a flick moves the block: within so many milliseconds, and so many pixels in each. */
const LONGEST_FLICK = 250;
const SLOWEST_FLICK = 0.2;

/** @type {(a: Spot, b: Spot) => number} */
const gap = (a, b) => Math.hypot(a[0] - b[0], a[1] - b[1]);

/** @param {HTMLCanvasElement} canvas @param {GestureHandlers} handlers */
function watchGestures(canvas, handlers) {
  /** @type {Map<number, Spot>} */
  const fingers = new Map();
  /** It lasts until the last finger lifts. @type {{ at: Spot, time: number, kind: "undecided" | "look" | "elsewhere" }} */
  let gesture = { at: [0, 0], time: 0, kind: "look" };

  /** @type {(event: MouseEvent) => Spot} */
  const spotOf = (event) => {
    const { left, top } = canvas.getBoundingClientRect();
    return [event.clientX - left, event.clientY - top];
  };
  /** Their middle, and how far apart they are. @type {() => [Spot, number]} */
  const grip = () => {
    const [a, b = a] = fingers.values();
    return [[(a[0] + b[0]) / 2, (a[1] + b[1]) / 2], gap(a, b) || 1];
  };

  // One finger of a pinch may well come down beside the board.
  addEventListener("pointerdown", (event) => {
    const isOnBoard = event.target === canvas;
    if (event.isPrimary) fingers.clear();
    if (isOnBoard) canvas.setPointerCapture(event.pointerId);
    const isPinch = fingers.size > 0 && (isOnBoard || gesture.kind !== "elsewhere");
    const kind = isPinch || (isOnBoard && event.button !== 0) ? "look" : isOnBoard ? "undecided" : "elsewhere";
    fingers.set(event.pointerId, spotOf(event));
    gesture = { at: spotOf(event), time: event.timeStamp, kind };
  });
  addEventListener("pointermove", (event) => {
    if (!fingers.has(event.pointerId)) return;
    const [from, spanBefore] = grip();
    fingers.set(event.pointerId, spotOf(event));
    const [to, span] = grip();
    const isSlow = event.pointerType === "mouse" || event.timeStamp - gesture.time > LONGEST_FLICK;
    if (gesture.kind === "look") {
      handlers.grab(from, to, span / spanBefore);
    } else if (gesture.kind === "undecided" && isSlow && gap(gesture.at, to) > 8 && handlers.canPan()) {
      gesture.kind = "look";
      handlers.grab(gesture.at, to, 1);
    }
  });
  addEventListener("pointerup", (event) => {
    if (!fingers.delete(event.pointerId) || gesture.kind !== "undecided") return;
    const [start, end, time] = [gesture.at, spotOf(event), event.timeStamp - gesture.time];
    const isFlick = time <= LONGEST_FLICK && gap(start, end) >= SLOWEST_FLICK * time;
    if (gap(start, end) < SHORTEST_SWIPE) handlers.tap(end);
    else if (isFlick || !handlers.canPan()) handlers.swipe(end[0] - start[0], end[1] - start[1]);
    else handlers.grab(start, end, 1);
  });
  addEventListener("pointercancel", (event) => fingers.delete(event.pointerId));
  canvas.addEventListener("contextmenu", (event) => event.preventDefault());
  // Otherwise a brisk swipe starts a fling, which swallows the next tap, and a tap clicks whatever then lies under it.
  canvas.addEventListener("touchstart", (event) => event.preventDefault(), { passive: false });
  canvas.addEventListener("wheel", (event) => {
    // A page round the game still scrolls, unless the board needs the wheel.
    if (!event.ctrlKey && !handlers.canPan()) return;
    event.preventDefault();
    handlers.grab(spotOf(event), spotOf(event), Math.exp(-clamp(event.deltaY, -50, 50) / 250));
  }, { passive: false });
}
