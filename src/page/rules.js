// The rules of both puzzles. A test of the Rust crate holds them to its own, position by position.
/* exported startOf, afterMove, afterSwap, rolled, sumAt, DIRECTIONS */

/** @typedef {[row: number, column: number]} Cell */
/** @typedef {"U" | "D" | "L" | "R"} Direction */
/**
 * The halves of the block, or the active cube and the other. In a maze, this cell and the one before.
 * @typedef {[Cell, Cell]} Piece
 */
/** @typedef {{ at: Cell, toggle?: Cell[], extend?: Cell[], retract?: Cell[] }} Switch */
/** @typedef {{ name: string, author?: string, message?: string, fingerprint: string, stub: string, shortest: number | null }} About */
/**
 * @typedef {object} Terrain
 * @property {"bloxorz"} puzzle
 * @property {string[]} rows
 * @property {Switch[]} [switches]
 * @property {{ at: Cell, to: Piece }[]} [splits]
 * @property {"game" | "strict"} [rules]
 * @property {Cell[]} start_cells
 * @property {Cell} goal
 */
/** @typedef {{ puzzle: "maze", rows: number[][], start: number, target: number }} Maze */
/** @typedef {About & (Terrain | Maze)} Level */
/**
 * @typedef {object} Position
 * @property {Piece} piece
 * @property {ReadonlySet<string>} flipped The bridges that aren't as they started.
 * @property {"playing" | "won" | "fell"} ending
 */

/** @type {Record<Direction, Cell>} */
const OFFSETS = { U: [-1, 0], D: [1, 0], L: [0, -1], R: [0, 1] };
/** @type {Direction[]} */
const DIRECTIONS = ["U", "D", "L", "R"];

/** @type {(cell: Cell, direction: Direction) => Cell} */
const step = ([row, column], direction) => [row + OFFSETS[direction][0], column + OFFSETS[direction][1]];

/** @type {(a: Cell, b: Cell) => number} */
const distance = (a, b) => Math.abs(a[0] - b[0]) + Math.abs(a[1] - b[1]);

/** @type {(a: Cell, b: Cell) => boolean} */
const isSame = (a, b) => distance(a, b) === 0;

/** @type {(piece: Piece) => boolean} */
const isSplit = ([a, b]) => distance(a, b) > 1;

/** @param {Level} level @returns {Position} */
function startOf(level) {
  const cells = level.puzzle === "maze" ? [/** @type {Cell} */ ([0, -1])] : level.start_cells;
  return { piece: [cells[0], cells[cells.length - 1]], flipped: new Set(), ending: "playing" };
}

/**
 * Gives null for a step that a maze doesn't allow.
 * @param {Level} level @param {Position} position @param {Direction} direction @returns {Position | null}
 */
function afterMove(level, position, direction) {
  return level.puzzle === "maze" ? afterStep(level, position, direction) : afterRoll(level, position, direction);
}

/** @param {Position} position @returns {Position | null} */
function afterSwap(position) {
  const [active, waiting] = position.piece;
  return isSplit(position.piece) ? { ...position, piece: [waiting, active] } : null;
}

/** @param {Terrain} terrain @param {ReadonlySet<string>} flipped @param {Cell} cell */
function tileAt(terrain, flipped, cell) {
  const tile = terrain.rows[cell[0]]?.[cell[1]] ?? "#";
  if (flipped.has(String(cell))) return tile === "=" ? "-" : "=";
  return tile;
}

/**
 * Where a move takes the block on an endless floor. A lying block has its top left half first.
 * @param {Piece} piece @param {Direction} direction @returns {Piece}
 */
function rolled(piece, direction) {
  let [a, b] = [step(piece[0], direction), step(piece[1], direction)];
  if (isSplit(piece)) b = piece[1];
  else if (isSame(a, b)) b = step(a, direction);
  else if (isSame(a, piece[1])) a = b;
  else if (isSame(b, piece[0])) b = a;
  return distance(a, b) === 1 && b[0] + b[1] < a[0] + a[1] ? [b, a] : [a, b];
}

/** @param {Terrain} terrain @param {Position} position @param {Direction} direction @returns {Position} */
function afterRoll(terrain, position, direction) {
  const isGame = terrain.rules === "game";
  const piece = rolled(position.piece, direction);
  const isStanding = isSame(...piece);
  /** @type {(cells: Cell[], flipped: ReadonlySet<string>) => boolean} */
  const carry = (cells, flipped) =>
    cells.every((cell) => !(isStanding ? "#-E" : "#-").includes(tileAt(terrain, flipped, cell)));

  // In the order in which their switches act: the left one or the lower one first.
  let landing = piece[0][0] < piece[1][0] ? [piece[1], piece[0]] : [...piece];
  if (isStanding) landing = [piece[0]];
  if (isSplit(position.piece) && (isSplit(piece) || isGame)) landing = [step(position.piece[0], direction)];
  if (!carry(landing, position.flipped)) return { piece, flipped: position.flipped, ending: "fell" };

  let flipped = position.flipped;
  for (const cell of landing) {
    const tile = tileAt(terrain, flipped, cell);
    const wires = terrain.switches?.find((entry) => isSame(entry.at, cell));
    if (wires && (tile === "S" || isStanding)) {
      flipped = pressed(terrain, wires, isGame ? flipped : position.flipped, flipped);
    }
  }
  if (!isGame && !carry(piece, flipped)) return { piece, flipped, ending: "fell" };
  const split = terrain.splits?.find((entry) => isStanding && isSame(entry.at, piece[0]));
  const hasWon = isStanding && tileAt(terrain, flipped, piece[0]) === "O";
  return { piece: split?.to ?? piece, flipped, ending: hasWon ? "won" : "playing" };
}

/**
 * The bridges `flipped`, once a switch that sees them as `seen` has acted.
 * @param {Terrain} terrain @param {Switch} wires @param {ReadonlySet<string>} seen @param {ReadonlySet<string>} flipped
 */
function pressed(terrain, wires, seen, flipped) {
  const changing = [
    ...(wires.toggle ?? []),
    ...(wires.extend ?? []).filter((cell) => tileAt(terrain, seen, cell) === "-"),
    ...(wires.retract ?? []).filter((cell) => tileAt(terrain, seen, cell) === "="),
  ];
  const after = new Set(flipped);
  for (const bridge of changing.map(String)) {
    if (seen.has(bridge)) after.delete(bridge);
    else after.add(bridge);
  }
  return after;
}

/** @type {(maze: Maze) => Cell} */
const targetOf = (maze) => [maze.rows.length - 1, maze.rows.length];

/** @param {Maze} maze @param {Cell} cell @returns {number | undefined} */
function numberAt(maze, cell) {
  if (isSame(cell, [0, -1])) return maze.start;
  return isSame(cell, targetOf(maze)) ? maze.target : maze.rows[cell[0]]?.[cell[1]];
}

/** What the next number must divide. @param {Maze} maze @param {Piece} piece */
function sumAt(maze, [here, before]) {
  return (numberAt(maze, here) ?? 0) + (numberAt(maze, before) ?? 0);
}

/** @param {Maze} maze @param {Position} position @param {Direction} direction @returns {Position | null} */
function afterStep(maze, position, direction) {
  const [here, before] = position.piece;
  const next = step(here, direction);
  const number = numberAt(maze, next);
  if (number === undefined || next[1] < 0 || isSame(next, before)) return null;
  if (here[1] >= 0 && sumAt(maze, position.piece) % number !== 0) return null;
  return { ...position, piece: [next, here], ending: isSame(next, targetOf(maze)) ? "won" : "playing" };
}
