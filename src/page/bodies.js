// The block and the cubes as solids: where they are at each instant of a move.
/* exported bodiesAt, hasAftermath, centerOf, shift */

/** @typedef {[x: number, y: number, height: number]} Point */
/** Four corners of its base, then the four above them. @typedef {{ corners: Point[], isActive: boolean }} Solid */
/**
 * A move on the screen. The move takes `progress` from 0 to 1, and a fall, a split or a win from there to 2.
 * @typedef {{ from: Position, to: Position, direction: Direction, progress: number }} Motion
 */

/** @param {Cell} a @param {Cell} b @param {number} height @param {boolean} isActive @returns {Solid} */
function bodyOn(a, b, height, isActive) {
  const [left, top, right, bottom] = [a[1] + 0.02, a[0] + 0.02, b[1] + 0.98, b[0] + 0.98];
  /** @type {(level: number) => Point[]} */
  const ring = (level) => [
    [left, top, level],
    [right, top, level],
    [right, bottom, level],
    [left, bottom, level],
  ];
  return { corners: [...ring(0), ...ring(height)], isActive };
}

/** The one that moves comes first. @param {Piece} piece */
function bodiesOf([a, b]) {
  if (isSplit([a, b])) return [bodyOn(a, a, 1, true), bodyOn(b, b, 1, false)];
  return [bodyOn(a, b, isSame(a, b) ? 2 : 1, true)];
}

/** @param {Solid} body @returns {Point} */
function centerOf({ corners }) {
  const [a, b] = [corners[0], corners[6]];
  return [(a[0] + b[0]) / 2, (a[1] + b[1]) / 2, (a[2] + b[2]) / 2];
}

/** @param {Solid} body @param {Point} by */
function shift(body, by) {
  body.corners = body.corners.map(([x, y, height]) => [x + by[0], y + by[1], height + by[2]]);
}

/** @param {Solid} body @param {Direction} direction @param {Point} pivot @param {number} quarterTurns */
function tip(body, direction, pivot, quarterTurns) {
  const [aheadY, aheadX] = OFFSETS[direction];
  const [sin, cos] = [Math.sin((quarterTurns * Math.PI) / 2), Math.cos((quarterTurns * Math.PI) / 2)];
  body.corners = body.corners.map(([x, y, height]) => {
    const [along, up] = [(x - pivot[0]) * aheadX + (y - pivot[1]) * aheadY, height - pivot[2]];
    const gain = along * cos + up * sin - along;
    return [x + aheadX * gain, y + aheadY * gain, pivot[2] + up * cos - along * sin];
  });
}

/** Whether the move is followed by a fall, a split or a win. @param {Motion} motion */
function hasAftermath({ from, to, direction }) {
  return to.ending !== "playing" || (isSplit(to.piece) && !isSplit(rolled(from.piece, direction)));
}

/** @param {Terrain} terrain @param {Position} position @param {Motion | undefined} motion @returns {Solid[]} */
function bodiesAt(terrain, position, motion) {
  if (!motion) return position.ending === "playing" ? bodiesOf(position.piece) : [];
  const { from, to, direction, progress } = motion;
  if (progress <= 1) {
    const bodies = bodiesOf(from.piece);
    const [[x, y], [left, top]] = [centerOf(bodies[0]), bodies[0].corners[0]];
    const [aheadY, aheadX] = OFFSETS[direction];
    tip(bodies[0], direction, [x + aheadX * (x - left), y + aheadY * (y - top), 0], progress);
    return bodies;
  }
  const [bodies, later] = [bodiesOf(to.piece), progress - 1];
  if (to.ending === "won") {
    // What has gone through the goal is hidden by its rim.
    for (const corner of bodies[0].corners) corner[2] *= 1 - later * later;
  } else if (to.ending === "fell") {
    fall(terrain, bodies, motion);
  } else {
    const [row, column] = rolled(from.piece, direction)[0];
    for (const [index, body] of bodies.entries()) {
      const [[x, y], left] = [centerOf(body), 1 - later];
      shift(body, [(column + 0.5 - x) * left, (row + 0.5 - y) * left, (1 - index + 5 * later) * left]);
    }
  }
  return bodies;
}

/** What has nothing under it drops, and a block with one half over an edge tips off it.
 * @param {Terrain} terrain @param {Solid[]} bodies @param {Motion} motion */
function fall(terrain, bodies, { to, direction, progress }) {
  const later = progress - 1;
  const isHeld = to.piece.map((cell) => !"#-".includes(tileAt(terrain, to.flipped, cell)));
  for (const [index, body] of bodies.entries()) {
    if (bodies.length === 2 && isHeld[index]) continue;
    if (bodies.length === 1 && isHeld[0] !== isHeld[1]) {
      const ways = to.piece[0][0] === to.piece[1][0] ? "RL" : "DU";
      const [x, y] = centerOf(body);
      tip(body, /** @type {Direction} */ (ways[Number(isHeld[1])]), [x, y, 0], Math.min(1, 2.2 * later));
    } else if (!isHeld[index]) {
      tip(body, direction, centerOf(body), 0.7 * later * later);
    }
    shift(body, [0, 0, -9 * later * later * later]);
  }
}
