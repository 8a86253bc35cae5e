// How the tiles move: they rise into place, bridges swing, and after a win they fall away.
/* exported slabAt, dropAt, ARRIVAL */

// In seconds.
const ARRIVAL = 0.5;
const RISE = 0.25;
const SWING = 0.2;
/** The block sinks into the goal first. */
const BEFORE_THE_FALL = 0.35;
const FALL = 0.45;

/** How high the block is above its start. @param {Session} session */
function dropAt({ age }) {
  const left = 1 - Math.min(1, age / ARRIVAL);
  return 5 * left * (2 - left);
}

/** A tile at this instant, with where each of its points is.
 * @param {Terrain} terrain @param {Session} session @param {Position} shown @param {Cell} cell @param {string} tile */
function slabAt(terrain, { age, sinceLanding, earlier, position }, shown, cell, tile) {
  const delay = (ARRIVAL - RISE) * Math.min(1, distance(cell, shown.piece[0]) / 12);
  const isLeaving = shown.ending === "won" && tile !== "O";
  const away = clamp(isLeaving ? (sinceLanding - BEFORE_THE_FALL - delay) / FALL : 1 - (age - delay) / RISE, 0, 1);
  /** How far a bridge hangs from its left edge, from 0 to 1. */
  let hang = 0;
  if (sinceLanding < SWING && "=-".includes(tile)) {
    const before = earlier[(shown === position ? earlier.length : earlier.lastIndexOf(shown)) - 1];
    if (before && tileAt(terrain, before.flipped, cell) !== tile) {
      hang = tile === "=" ? 1 - sinceLanding / SWING : sinceLanding / SWING;
      tile = "=";
    }
  }
  const [sin, cos] = [Math.sin((hang * Math.PI) / 2), Math.cos((hang * Math.PI) / 2)];
  /** @type {(point: Point) => Point} */
  const place = ([x, y, height]) => {
    const along = x - cell[1];
    return [cell[1] + along * cos + height * sin, y, height * cos - along * sin - 4 * away * away];
  };
  return { tile, opacity: (1 - away) * (1 - hang * hang), place };
}
