// Which action a key asks for, on any layout.
/* exported actionOfKey */

/** By what is printed on the key. @type {Record<string, string>} */
const NAMED_KEYS = {
  arrowup: "up", arrowdown: "down", arrowleft: "left", arrowright: "right",
  " ": "swap", z: "undo", backspace: "undo", r: "restart", enter: "proceed", m: "menu", escape: "menu",
};
/** By where the key is, which comes first: WASD is a shape.  @type {Record<string, string>} */
const PLACED_KEYS = { KeyW: "up", KeyS: "down", KeyA: "left", KeyD: "right", KeyZ: "undo", KeyR: "restart" };

/** @param {KeyboardEvent} event @returns {string | undefined} */
function actionOfKey(event) {
  // A layout in another alphabet has no Z to look for.
  const key = (/^[ -~]+$/.test(event.key) ? event.key : event.code.replace(/^Key/, "")).toLowerCase();
  if (event.altKey) return undefined;
  if (event.ctrlKey || event.metaKey) return key === "z" && !event.shiftKey ? "undo" : undefined;
  return PLACED_KEYS[event.code] ?? NAMED_KEYS[key];
}
