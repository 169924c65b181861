// One open game, kept the same as its file: changes go to the server, and bots answer them.

import { Refusal, request } from "./api.js";
import { calm, complain, speak } from "./notices.js";

const MOST_BOT_TURNS = 400; // in a row; the rules know no draw

export class Table {
  /** @type {number | null} the seat that has asked to see its card */
  viewer = null;
  isBusy = false;
  /** @type {(isBusy: boolean) => void} */
  onBusy = () => {};
  #visit;
  #show;
  #search = new AbortController();
  /** @type {string | null} a version of the file that cannot be opened */
  #unreadable = "";
  #idleSince = 0;

  /**
   * @param {Visit} visit @param {Game} game
   * @param {(game: Game) => Promise<void>} show is given each new state, and may animate its steps
   */
  constructor(visit, game, show) {
    this.#visit = visit;
    this.game = game;
    this.#show = show;
    visit.signal.addEventListener("abort", () => this.dropSearch());
    visit.onVersion = (version, askedAt) => {
      const isStale = this.isBusy || askedAt < this.#idleSince;
      if (isStale || version === this.game.version || version === this.#unreadable) return;
      this.reload().then((isOpen) => (this.#unreadable = isOpen ? "" : version));
    };
  }

  /** @param {Visit} visit @param {number | null} viewer @returns {Promise<Game>} */
  static read({ name, signal }, viewer = null) {
    return request(`games/${encodeURIComponent(name)}?viewer=${viewer ?? ""}`, signal);
  }

  reload() {
    return this.#take(() => Table.read(this.#visit, this.viewer));
  }

  showCard() {
    this.viewer = this.game.covered;
    return this.reload();
  }

  /** @param {object} change @returns {Promise<boolean>} whether it was carried out */
  change(change) {
    calm();
    this.dropSearch();
    return this.#take(() => this.#post("games", change, this.#visit.signal));
  }

  /** Only one question is open at a time, and none outlives its position. @param {object} question */
  ask(question) {
    this.dropSearch();
    return this.#post("search", question, this.#search.signal);
  }

  dropSearch() {
    this.#search.abort();
    this.#search = new AbortController();
  }

  /** Show the game as it was opened, and let the bots move if it is their turn. */
  begin() {
    return this.#take(async () => this.game, true);
  }

  /** @param {string} route @param {object} body @param {AbortSignal} signal */
  #post(route, body, signal) {
    const about = { version: this.game.version, viewer: this.viewer };
    return request(`${route}/${encodeURIComponent(this.game.name)}`, signal, { ...body, ...about });
  }

  /** @param {() => Promise<Game>} next */
  async #take(next, isFirst = false) {
    if (this.isBusy) return false;
    this.isBusy = true;
    this.onBusy(true);
    try {
      await this.#adopt(await next(), isFirst);
      for (let turns = 0; this.game.awaiting === "bot"; turns += 1) {
        if (turns === MOST_BOT_TURNS) throw new Error(`the bots stop after ${turns} turns`);
        await this.#adopt(await this.#post("games", { do: "bot" }, this.#visit.signal));
      }
      return true;
    } catch (error) {
      // If two tabs ask for a bot's move, one of them is late, and has lost nothing.
      const isLate = error instanceof Refusal && error.status === 409;
      if (!isLate || this.game.awaiting !== "bot") complain(error);
      if (isLate) setTimeout(() => this.reload());
      return false;
    } finally {
      this.isBusy = false;
      this.#idleSince = performance.now();
      this.onBusy(false);
    }
  }

  /** @param {Game} game */
  async #adopt(game, isForced = false) {
    const old = this.game;
    if (!isForced && game.version === old.version && game.covered === old.covered) return;
    this.dropSearch();
    if (game.covered !== null) this.viewer = null;
    this.game = game;
    const news = game.entries - old.entries;
    if (news) speak(news > 0 ? game.log.slice(-news).join(" ") : "Taken back.");
    if (game.awaiting !== "bot") speak(game.standing);
    await this.#show(game);
  }
}
