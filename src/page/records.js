// What the player has done, kept in the browser, and as the text that the editor reads.
/* exported records, isForgetful */

/**
 * @typedef {object} Attempt
 * @property {string} [id] Tells it from another tab's. Pages of release 0.1 gave none.
 * @property {number} seconds
 * @property {string} keys U, D, L and R move, S swaps cubes, and Z takes a move back.
 */
/**
 * @typedef {object} LevelRecord
 * @property {number} [best]
 * @property {Attempt[]} attempts
 * @property {string[]} [open] The id of the attempt in hand, after those of the ones that were restarted.
 */
/**
 * @typedef {object} Player
 * @property {string} id Tells this player's results from another's, and says nothing about the person.
 * @property {string} shelf Comes before the keys of the player's records. The first player's is empty.
 */
/** @typedef {{ id: string, title: string, address: string, boards: string[] }} KnownPack */

const randomWord = () => crypto.getRandomValues(new Uint32Array(1))[0].toString(16);

/** The browser's storage, which other tabs write to as well. It may be forbidden or full, and the game goes on. */
class Store {
  constructor() {
    /** What the browser wouldn't take, as JSON. @type {Map<string, string>} */
    this.refused = new Map();
  }

  /** @param {string} key */
  get(key) {
    try {
      return JSON.parse(this.refused.get(key) ?? localStorage.getItem(`bloxsmith ${key}`) ?? "null");
    } catch {
      return null;
    }
  }

  /** @param {string} key @param {unknown} value */
  set(key, value) {
    try {
      localStorage.setItem(`bloxsmith ${key}`, JSON.stringify(value));
      this.refused.delete(key);
    } catch {
      this.refused.set(key, JSON.stringify(value));
    }
  }
}

const store = new Store();

/** Safari forgets what a frame from another site has stored when it closes, and gives no sign of that. */
function isForgetful() {
  return navigator.vendor.startsWith("Apple") && window.top !== window && window.frameElement === null;
}

/** The id under which this browser knows the pack, whether it has since been retitled, moved or edited.
 * @param {Level[]} levels @param {string} title */
function recognisePack(levels, title) {
  const [boards, address] = [new Set(levels.map((level) => level.fingerprint)), location.pathname];
  /** @type {KnownPack[]} */
  const packs = store.get("packs") ?? [];
  /** @type {(other: KnownPack) => number} */
  const shared = (other) => other.boards.filter((board) => boards.has(board)).length;
  const known =
    packs.find((other) => title !== "" && other.title === title) ??
    packs.find((other) => 2 * shared(other) > Math.max(other.boards.length, boards.size)) ??
    packs.find((other) => other.address === address && shared(other) > 0);
  const id = known?.id ?? randomWord();
  store.set("packs", [{ id, title, address, boards: [...boards] }, ...packs.filter((other) => other !== known)]);
  if (!known) {
    // Pages of release 0.2 knew a pack by its title.
    if (store.get("tester") === null) store.set("tester", randomWord());
    store.set(`players of ${id}`, [{ id: store.get(`tester of ${title}`) ?? store.get("tester"), shelf: "" }]);
    store.set(`place of ${id}`, store.get(`place in ${title}`));
  }
  return id;
}

/** Records go by a level's fingerprint, so they outlast a new export, but not a change to the level. */
class Records {
  /** @param {Level[]} levels @param {string} title */
  constructor(levels, title) {
    this.levels = levels;
    this.pack = recognisePack(levels, title);
    /** For if the browser's storage is cleared under the page. @type {Player[]} */
    this.firstPlayers = store.get(`players of ${this.pack}`);
  }

  /** The present one is last. @returns {Player[]} */
  players() {
    return store.get(`players of ${this.pack}`) ?? this.firstPlayers;
  }

  player() {
    return this.players().slice(-1)[0];
  }

  /** @param {Level} level @returns {LevelRecord} */
  of(level, { shelf } = this.player()) {
    // Pages of release 0.1 kept a maze's record under the first part alone.
    return store.get(shelf + level.fingerprint) ?? store.get(shelf + level.fingerprint.split("-")[0]) ?? { attempts: [] };
  }

  /** Adds to what is stored now, so that nothing from another tab is lost.
   * @param {Session} session */
  save({ level, player, attempt, restarted, position, earlier }) {
    const record = this.of(level, player);
    // Another tab may have taken the same attempt further, or another way.
    const stored = record.attempts.find((known) => known.id === attempt.id)?.keys ?? "";
    if (stored !== attempt.keys && stored.startsWith(attempt.keys)) return;
    if (!attempt.keys.startsWith(stored)) attempt.id = randomWord();
    const index = record.attempts.findIndex((known) => known.id === attempt.id);
    if (attempt.keys !== "") record.attempts[index < 0 ? record.attempts.length : index] = attempt;
    if (position.ending === "won") record.best = Math.min(record.best ?? Infinity, earlier.length);
    record.open = position.ending === "won" ? [] : [...restarted, attempt.id ?? ""];
    store.set(player.shelf + level.fingerprint, record);
  }

  /** @param {number} index */
  keepPlace(index) {
    store.set(`place of ${this.pack}`, [index, this.levels[index].fingerprint]);
  }

  /** The level that was last open, or else the first that is unsolved. */
  place() {
    const [index, fingerprint] = store.get(`place of ${this.pack}`) ?? [];
    if (fingerprint && this.levels[index]?.fingerprint === fingerprint) return index;
    const moved = this.levels.findIndex((level) => level.fingerprint === fingerprint);
    return moved >= 0 ? moved : Math.max(0, this.levels.findIndex((level) => this.of(level).best === undefined));
  }

  /** The earlier players' records stay, and other packs keep their players. */
  addPlayer() {
    const id = randomWord();
    store.set(`players of ${this.pack}`, [...this.players(), { id, shelf: `${id} ` }]);
    store.set("known", []);
  }

  /** The results of everyone who has played the pack here. */
  toText() {
    const hasPlayed = (/** @type {Player} */ player) => this.levels.some((level) => this.of(level, player).attempts.length > 0);
    const players = this.players().filter(hasPlayed);
    return (players.length > 0 ? players : [this.player()]).map((player) => this.textOf(player)).join("\n");
  }

  /** White space means nothing in it, so it survives being wrapped by a mail program. @param {Player} player */
  textOf(player) {
    const lines = [`Bloxsmith results 2; ${player.id};`];
    const listed = new Set();
    for (const [index, level] of this.levels.entries()) {
      const attempts = this.of(level, player).attempts.map((attempt) => `${Math.round(attempt.seconds)}${attempt.keys}`);
      if (attempts.length > 0 && !listed.has(level.fingerprint)) {
        listed.add(level.fingerprint);
        lines.push(`${index + 1}=${level.fingerprint}:${level.stub}, ${attempts.join(", ")};`);
      }
    }
    let checksum = 0;
    for (const character of lines.join("").replaceAll(" ", "")) {
      checksum = (checksum * 31 + character.charCodeAt(0)) % 999983;
    }
    return `${lines.join("\n")}\ncheck ${checksum}.\n`;
  }
}

const records = new Records(pack.levels, pack.title);
