// Draws Bloxorz, seen from above and a little to the left.
/* exported terrainLayout, drawTerrain, drawTileIcon */

/** Hue, saturation and lightness. @type {Record<string, [number, number, number]>} */
const SLAB_COLORS = { ".": [217, 19, 74], E: [30, 85, 64], "=": [178, 55, 47], O: [147, 62, 40] };
const FACES = ["4567", "3210", "0154", "1265", "2376", "3047"];
/** A switch's lists of bridges, each with its sign and colour. @type {["extend" | "retract" | "toggle", string, string][]} */
const WIRES = [["extend", "+", "#58d68d"], ["retract", "−", "#ff7b72"], ["toggle", "±", "#f2c14e"]];

/** A small screen is looked at from further above, so that tiles are larger and the block hides less.
 * @param {Terrain} terrain @param {Spot} size @returns {Layout & Angle} */
function terrainLayout(terrain, [width, height]) {
  const isSmall = width < 520 || height < 380;
  const angle = isSmall ? { turn: 0.08, tilt: width < height ? 0.95 : 0.84, rise: 0.3 } : { turn: 0.26, tilt: 0.7, rise: 0.62 };
  /** @type {Spot[]} */
  const [low, high] = [[Infinity, Infinity], [-Infinity, -Infinity]];
  for (const [row, tiles] of terrain.rows.entries()) {
    const first = tiles.search(/[^#]/);
    if (first < 0) continue;
    let end = tiles.length;
    while (tiles[end - 1] === "#") end -= 1;
    /** @type {Point[]} */
    const extremes = [[first, row, 0], [first, row + 1, -0.4], [end, row, 2], [end, row + 1, 0]];
    for (const point of extremes) {
      for (const [axis, value] of flattened(point, angle).entries()) {
        low[axis] = Math.min(low[axis], value);
        high[axis] = Math.max(high[axis], value);
      }
    }
  }
  return { ...angle, low, high, readable: 17, close: 32 };
}

/** @param {Projection} view @param {Point[]} points @param {string} color */
function polygon({ pen, at }, points, color) {
  pen.beginPath();
  for (const point of points) pen.lineTo(...at(point));
  pen.closePath();
  pen.fillStyle = color;
  pen.fill();
}

/** @param {Projection} view @param {Cell} cell @param {string} tile */
function drawSlab(view, [row, column], tile) {
  const [hue, saturation, lightness] = SLAB_COLORS[tile] ?? SLAB_COLORS["."];
  /** @type {(light: number) => string} */
  const color = (light) => `hsl(${hue} ${saturation}% ${light * (lightness - 2 * ((row + column) % 2))}%)`;
  const [left, top, right, bottom] = [column + 0.03, row + 0.03, column + 0.97, row + 0.97];
  const depth = tile === "E" ? -0.14 : -0.28;
  polygon(view, [[left, top, 0], [left, bottom, 0], [left, bottom, depth], [left, top, depth]], color(0.45));
  polygon(view, [[left, bottom, 0], [right, bottom, 0], [right, bottom, depth], [left, bottom, depth]], color(0.6));
  polygon(view, [[left, top, 0], [right, top, 0], [right, bottom, 0], [left, bottom, 0]], color(1));
}

/** The marks on tiles, in a square of side 100: a path, its colour, and its width if it is a line.
 * @type {Record<string, [string, string, number?][]>} */
const EMBLEMS = {
  E: [["M20 6 38 34 30 52 56 66 62 92M38 34 66 28 93 42M30 52 7 70", "#a8733f", 3.5]],
  O: [["M14 14H86V86H14Z", "#07130c"], ["M14 14H86V86H14Z", "#b6f5d0", 5]],
  S: [["M50 20a30 30 0 1 0 .1 0Z", "#7444d4"], ["M50 29a21 21 0 1 0 .1 0Z", "#fff", 5]],
  H: [["M26 26 74 74M74 26 26 74", "#7444d4", 19]],
  Y: [["M14 14h30v30h-30ZM56 56h30v30h-30Z", "#d43d8b"], ["M78 22 22 78", "#d43d8b", 5]],
  "=": [["M10 27H90M10 50H90M10 73H90", "#227572", 4]],
  "-": [["M9 34V9H34M66 9H91V34M91 66V91H66M34 91H9V66", "#35b5b0", 6]],
};

/** @param {Projection} view @param {Cell} cell @param {string} tile */
function drawEmblem({ pen, at }, [row, column], tile) {
  if (!EMBLEMS[tile]) return;
  const [[x, y], across, down] = [at([column, row, 0]), at([column + 1, row, 0]), at([column, row + 1, 0])];
  pen.save();
  pen.transform(across[0] - x, across[1] - y, down[0] - x, down[1] - y, x, y);
  pen.scale(0.01, 0.01);
  for (const [path, color, width] of EMBLEMS[tile]) {
    pen.fillStyle = pen.strokeStyle = color;
    pen.lineWidth = width ?? 1;
    if (width) pen.stroke(new Path2D(path));
    else pen.fill(new Path2D(path));
  }
  pen.restore();
}

/** @param {Projection} view @param {Solid} body */
function drawBody(view, body) {
  const center = centerOf(body);
  for (const face of FACES) {
    const points = [...face].map((corner) => body.corners[Number(corner)]);
    const [a, b, c] = points.map(view.at);
    // A face that is turned away winds the other way.
    if ((b[0] - a[0]) * (c[1] - b[1]) - (b[1] - a[1]) * (c[0] - b[0]) <= 0) continue;
    const outwards = center.map((middle, axis) => (points[0][axis] + points[2][axis]) / 2 - middle);
    const light = (outwards[2] + 0.5 * outwards[1]) / (Math.hypot(...outwards) || 1);
    polygon(view, points, `hsl(218 ${body.isActive ? 86 : 24}% ${(body.isActive ? 40 : 26) + 24 * light}%)`);
    view.pen.strokeStyle = "#0c1f4a";
    view.pen.lineWidth = 1;
    view.pen.stroke();
  }
}

/** It falls only on tiles. A taller body's is longer, and three layers soften it.
 * @param {Projection} view @param {Terrain} terrain @param {Position} shown @param {Solid} body */
function drawShadow(view, terrain, shown, body) {
  const [xs, ys] = [0, 1].map((axis) => body.corners.map((corner) => corner[axis]));
  for (const reach of [0.25, 0.5, 0.8].map((share) => share * Math.min(1, centerOf(body)[2]))) {
    const [left, top] = [Math.min(...xs) - 0.12 * reach, Math.min(...ys) - 0.12 * reach];
    const [right, bottom] = [Math.max(...xs) + 0.8 * reach, Math.max(...ys) + 0.55 * reach];
    for (let row = Math.floor(top); row < bottom; row++) {
      for (let column = Math.floor(left); column < right; column++) {
        if ("#-".includes(tileAt(terrain, shown.flipped, [row, column]))) continue;
        const [x, endX] = [left, right].map((side) => clamp(side, column + 0.03, column + 0.97));
        const [y, endY] = [top, bottom].map((side) => clamp(side, row + 0.03, row + 0.97));
        polygon(view, [[x, y, 0], [endX, y, 0], [endX, endY, 0], [x, endY, 0]], "#0002");
      }
    }
  }
}

/** @param {CanvasRenderingContext2D} pen @param {string} tile @param {number} side */
function drawTileIcon(pen, tile, side) {
  /** @type {Projection} */
  const view = { pen, at: ([x, y]) => [x * side, y * side] };
  if (tile !== "-") drawSlab(view, [0, 0], tile);
  drawEmblem(view, [0, 0], tile);
}

/** @param {View} view @param {Terrain} terrain @param {Session} session @param {string | undefined} taught */
function drawTerrain(view, terrain, session, taught) {
  const { position, motions: [motion], lit } = session;
  const shown = motion && motion.progress < 1 ? motion.from : (motion?.to ?? position);
  const hasFallen = shown.ending === "fell";

  /** From the back to the front. @type {[Cell, string][]} */
  const tiles = [];
  for (const cell of view.cellsInDetail(6)) {
    const tile = tileAt(terrain, shown.flipped, cell);
    const hasBroken = tile === "E" && hasFallen && shown.piece.every((own) => isSame(own, cell));
    if (tile !== "#" && !hasBroken) tiles.push([cell, tile]);
  }
  /** @type {(some: [Cell, string][]) => void} */
  const drawTiles = (some) => {
    for (const [cell, resting] of some) {
      const { tile, opacity, place } = slabAt(terrain, session, shown, cell, resting);
      /** @type {Projection} */
      const moved = { pen: view.pen, at: (point) => view.at(place(point)) };
      view.pen.globalAlpha = opacity;
      if (tile !== "-") drawSlab(moved, cell, tile);
      drawEmblem(moved, cell, tile);
    }
    view.pen.globalAlpha = 1;
  };
  drawTiles(tiles);
  const bodies = bodiesAt(terrain, position, motion).sort((a, b) => centerOf(a)[1] - centerOf(b)[1]);
  for (const body of bodies) {
    if (session.earlier.length === 0) shift(body, [0, 0, dropAt(session)]);
    if (!hasFallen && session.age > ARRIVAL) drawShadow(view, terrain, shown, body);
  }
  // Fragile tiles come in fields, where one ring is enough.
  for (const [cell] of tiles.filter(([, tile]) => tile === taught && shown.ending !== "won").slice(0, taught === "E" ? 1 : 12)) {
    view.frame(cell, "#f2c14e");
  }
  for (const body of bodies) {
    const [x, y, height] = centerOf(body);
    // What a standing block hides shows through it.
    view.pen.globalAlpha = clamp(1.3 + height / 6, 0, height > 0.9 ? 0.8 : 1);
    drawBody(view, body);
    view.pen.globalAlpha = 1;
    if (hasFallen && height < 0.3) {
      drawTiles(tiles.filter(([cell]) => cell[0] >= y || (cell[0] + 1 > y && cell[1] + 1 <= x)));
    }
  }
  if (shown === position && shown.ending !== "won") for (const cell of lit) drawWires(view, terrain, cell);
  view.pointTo(terrain.goal, "#58d68d");
  if (isSplit(shown.piece)) view.pointTo(shown.piece[1], "#9aa8c4");
  if (!hasFallen) view.pointTo(shown.piece[0], "#6ea3ff");
}

/** @param {View} view @param {Terrain} terrain @param {Cell} from */
function drawWires(view, terrain, from) {
  const wires = terrain.switches?.find((entry) => isSame(entry.at, from));
  for (const [list, sign, color] of WIRES) {
    for (const bridge of wires?.[list] ?? []) view.wire(from, bridge, sign, color);
  }
  const targets = terrain.splits?.find((entry) => isSame(entry.at, from))?.to ?? [];
  for (const [index, target] of targets.entries()) view.wire(from, target, String(index + 1), "#ff8cc6");
}
