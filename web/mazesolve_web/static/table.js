// One open game, kept the same as its file: changes go to the server, and bots answer them.

import { Refusal, randomId, request } from "./api.js";
import { Kept } from "./kept.js";
import { calm, complain, hush, speak } from "./notices.js";
import { ignoreSecondTap } from "./taps.js";

// How the server tells this screen from others. A reload draws a new one, which covers the cards.
const [VIEWER] = crypto.getRandomValues(new Uint32Array(1));

export class Table {
  isBusy = false;
  /** Whether to stop the bots once the move that they are making is done. */
  wantsPause = false;
  #visit;
  #listener;
  #search = new AbortController();
  /** @type {Kept<{id: string, body: object}>} a change that has had no reply yet */
  #unanswered;
  /** Whether the file was found missing or broken, which is said once. */
  #isGone = false;
  #idleSince = 0;

  /** @param {Visit} visit @param {Game} game @param {TableListener} listener */
  constructor(visit, game, listener) {
    this.#visit = visit;
    this.game = game;
    this.#listener = listener;
    this.#unanswered = new Kept(`unanswered ${game.name}`);
    visit.signal.addEventListener("abort", () => this.dropSearch());
    visit.onVersion = (version, askedAt) => {
      const isStale = this.isBusy || askedAt < this.#idleSince;
      if (isStale || version === (this.#isGone ? null : this.game.version)) return;
      this.#isGone = version === null;
      this.reload();
    };
  }

  /** @param {Visit} visit @returns {Promise<Game>} */
  static read({ name, signal }) {
    return request(`games/${encodeURIComponent(name)}?viewer=${VIEWER}`, signal);
  }

  /**
   * Send a change or a question about `game` as it was read.
   * @param {"games" | "search" | "practice"} route @param {Game} game @param {object} body
   * @param {AbortSignal} signal @param {string} [id]
   */
  static post(route, { name, version }, body, signal, id) {
    const whole = { version, ...body, viewer: VIEWER };
    return request(`${route}/${encodeURIComponent(name)}`, signal, whole, id);
  }

  /** Show the game, and see a change through that a reload cut short. */
  begin() {
    const unanswered = this.#unanswered.value;
    return this.#take(async () => {
      await this.#adopt(this.game);
      return unanswered && this.#send(unanswered);
    });
  }

  reload() {
    return this.#take(() => Table.read(this.#visit));
  }

  /** @param {object} change @returns {Promise<boolean>} whether it was carried out */
  change(change) {
    const body = { ...change, version: this.game.version };
    return this.#take(() => {
      calm();
      ignoreSecondTap();
      this.dropSearch();
      return this.#send({ id: randomId(), body });
    });
  }

  /** Only one question is open at a time, and none outlives its position. @param {object} question */
  ask(question) {
    this.dropSearch();
    return Table.post("search", this.game, question, this.#search.signal);
  }

  dropSearch() {
    this.#search.abort();
    this.#search = new AbortController();
  }

  /** @param {{id: string, body: object}} change @returns {Promise<Game>} */
  async #send(change) {
    this.#unanswered.value = change;
    try {
      const game = await Table.post("games", this.game, change.body, this.#visit.signal, change.id);
      this.#unanswered.value = null;
      return game;
    } catch (error) {
      if (error instanceof Refusal) this.#unanswered.value = null;
      throw error;
    }
  }

  /** @param {() => Promise<Game | null>} next */
  async #take(next) {
    if (this.isBusy) return false;
    this.isBusy = true;
    this.#listener.onBusy(true);
    try {
      const isDone = await this.#try(next, (refusal) => this.#listener.onRefusal(refusal));
      await this.#letBotsMove();
      return isDone;
    } catch (error) {
      complain(error);
      return false;
    } finally {
      this.isBusy = this.wantsPause = false;
      this.#idleSince = performance.now();
      this.#listener.onBusy(false);
    }
  }

  /** @param {() => Promise<Game | null>} next @param {(refusal: Refusal) => void} onRefusal */
  async #try(next, onRefusal) {
    try {
      const game = await next();
      if (game) await this.#adopt(game);
      return true;
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      if (error.status === 409) await this.#adopt(await Table.read(this.#visit));
      onRefusal(error);
      return false;
    }
  }

  async #letBotsMove() {
    while (this.game.asks === "bot") {
      const change = { do: this.wantsPause ? "pause" : "bot" };
      await this.#try(
        () => Table.post("games", this.game, change, this.#visit.signal),
        (refusal) => {
          // If two screens ask for a bot's move, one of them is late, and has lost nothing.
          if (refusal.status !== 409) throw refusal;
        },
      );
    }
  }

  /** @param {Game} game */
  async #adopt(game) {
    const old = this.game;
    this.dropSearch();
    this.game = game;
    calm();
    const news = game.entries - old.entries;
    if (game.seat !== old.seat || game.covered !== null || news < 0) hush();
    if (news) speak(news > 0 ? game.log.slice(-news).join(" ") : "Taken back.");
    if (game.asks === "move" || game.asks === "nothing") speak(game.standing);
    await this.#listener.onGame(game);
  }
}
