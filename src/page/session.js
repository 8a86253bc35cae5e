// One attempt at one level. Input acts at once, and the picture catches up.
/* exported Session */

const MOVES_A_SECOND = 6.5;
/** A longer pause is taken for a break, and isn't counted in full. */
const LONGEST_THOUGHT = 120;
const MOVES_LIT = 3;
/** The scenery is still after so many seconds. */
const SETTLING = 1.2;

class Session {
  /** It takes up the last of the `open` attempts, if that has begun. Undo can go back into the others.
   * @param {Level} level @param {string[]} open */
  constructor(level, open = records.of(level).open ?? []) {
    this.level = level;
    this.player = records.player();
    this.restarted = open.slice(0, -1);
    this.position = startOf(level);
    /** The position before each move. @type {Position[]} */
    this.earlier = [];
    /** The moves that are still to be shown. @type {Motion[]} */
    this.motions = [];
    /** @type {Attempt} */
    this.attempt = records.of(level).attempts.find(({ id }) => id && id === open.slice(-1)[0]) ?? { id: randomWord(), seconds: 0, keys: "" };
    for (const key of this.attempt.keys) this.repeat(key);
    /** Since when the player has been looking at the board. @type {number | null} */
    this.thinkingSince = performance.now();
    /** Where the last step in a maze would have gone, if it was refused. @type {Cell | null} */
    this.refused = null;
    /** The tiles that were last pressed or tapped, whose wires are shown for a few moves. @type {Cell[]} */
    this.lit = [];
    this.litAt = 0;
    /** Seconds since the level was first drawn, and since a move last came down. They time the scenery. */
    this.age = 0;
    this.sinceLanding = Infinity;
  }

  /** Makes a recorded move again, unseen and unheard. @param {string} key */
  repeat(key) {
    const { level, position, earlier } = this;
    const direction = DIRECTIONS.find((each) => each === key);
    if (direction) earlier.push(position);
    const next = direction ? afterMove(level, position, direction) : key === "S" ? afterSwap(position) : earlier.pop();
    this.position = next ?? position;
  }

  /** The session that a restart leads to. */
  afresh() {
    this.pause();
    return new Session(this.level, [...this.restarted, this.attempt.id ?? "", ""]).saved();
  }

  /** The session that was restarted, once all of this one's moves are taken back. */
  beforeRestart() {
    if (this.earlier.length > 0 || this.restarted.length === 0) return null;
    this.pause();
    return new Session(this.level, this.restarted).saved();
  }

  saved() {
    records.save(this);
    return this;
  }

  /** A maze with no step left is lost too. @returns {"playing" | "won" | "lost"} */
  ending() {
    const { level, position } = this;
    if (position.ending !== "playing") return position.ending === "won" ? "won" : "lost";
    return DIRECTIONS.some((direction) => afterMove(level, position, direction)) ? "playing" : "lost";
  }

  /** @param {Direction} direction */
  move(direction) {
    const { level, position } = this;
    if (position.ending !== "playing") return;
    const next = afterMove(level, position, direction);
    if (!next) {
      this.refused = step(position.piece[0], direction);
      return sound("refuse");
    }
    this.motions.push({ from: position, to: next, direction, progress: 0 });
    this.earlier.push(position);
    const pressed = level.puzzle === "bloxorz" && next.ending === "playing" ? switchesUnder(level, position, next) : [];
    if (pressed.length > 0) this.light(pressed);
    else if (this.earlier.length >= this.litAt + MOVES_LIT) this.lit = [];
    this.reach(next, direction);
    sound(next.ending !== "playing" ? next.ending : pressed.length > 0 ? "press" : "step");
  }

  /** @param {Cell[]} cells */
  light(cells) {
    this.lit = cells;
    this.litAt = this.earlier.length;
  }

  swap() {
    const next = this.position.ending === "playing" ? afterSwap(this.position) : null;
    if (next) this.reach(next, "S");
  }

  undo() {
    const previous = this.position.ending === "won" ? undefined : this.earlier.pop();
    if (!previous) return;
    this.motions = [];
    this.sinceLanding = Infinity;
    this.lit = [];
    this.reach(previous, "Z");
  }

  /** @param {Position} position @param {string} key */
  reach(position, key) {
    this.attempt.keys += key;
    this.countThought();
    this.position = position;
    this.refused = null;
    records.save(this);
  }

  countThought() {
    if (this.thinkingSince === null || this.position.ending === "won") return;
    const now = performance.now();
    this.attempt.seconds += Math.min(LONGEST_THOUGHT, (now - this.thinkingSince) / 1000);
    this.thinkingSince = now;
  }

  /** Stops the clock: for the menu, for a hidden tab, or for good. */
  pause() {
    if (this.thinkingSince === null) return;
    this.countThought();
    this.thinkingSince = null;
    if (this.attempt.keys !== "") records.save(this);
  }

  resume() {
    this.thinkingSince ??= performance.now();
  }

  isAnimated() {
    return this.motions.length > 0 || (this.level.puzzle === "bloxorz" && Math.min(this.age, this.sinceLanding) < SETTLING);
  }

  skipAnimation() {
    this.motions = [];
    this.age = this.sinceLanding = Infinity;
  }

  /** Lets time pass. A backlog hurries the picture, so that it keeps up with quick hands. @param {number} seconds */
  tick(seconds) {
    this.age += seconds;
    this.sinceLanding += seconds;
    const motion = this.motions[0];
    if (!motion) return;
    const isRolling = motion.progress < 1;
    motion.progress += seconds * MOVES_A_SECOND * this.motions.length * (isRolling ? 1 : 0.3);
    if (isRolling && motion.progress >= 1) this.sinceLanding = 0;
    if (motion.progress >= (this.level.puzzle === "bloxorz" && hasAftermath(motion) ? 2 : 1)) this.motions.shift();
  }
}

/** The switches that a move came down on. @param {Terrain} terrain @param {Position} from @param {Position} to */
function switchesUnder(terrain, from, to) {
  const isStanding = isSame(...to.piece);
  return to.piece.slice(Number(isStanding)).filter((cell) => {
    const tile = tileAt(terrain, to.flipped, cell);
    return (tile === "S" || (tile === "H" && isStanding)) && !from.piece.some((before) => isSame(before, cell));
  });
}
