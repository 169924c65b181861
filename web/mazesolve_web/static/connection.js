// The link between a screen and its game on the server. It sends changes, asks for the bots' moves,
// and reads the game again when its file has changed.

import { Refusal, randomId, request } from "./api.js";
import { Kept } from "./kept.js";
import { clearError, showError, clearSpeech, speak } from "./notices.js";
import { ignoreSecondTap } from "./taps.js";

// How the server tells this screen from others. A reload draws a new one, which covers the cards.
const [VIEWER] = crypto.getRandomValues(new Uint32Array(1));

/**
 * What everybody at the table can see of a game. Unlike its version, this is the same after the
 * server has been restarted.
 * @param {Game} game
 */
export function outlineOf({ entries, to_move, scene, players, claims, card_wanted }) {
  const seats = scene.pawns.map(({ at }, seat) => [at, players[seat].left]);
  return JSON.stringify([entries, to_move, scene.tiles, seats, claims.length, card_wanted]);
}

export class Connection {
  isBusy = false;
  /** Whether to stop the bots once the move that they are making is done. */
  wantsPause = false;
  #visit;
  #listener;
  #search = new AbortController();
  /** @type {Kept<SentChange>} a change that has had no reply yet */
  #unanswered;
  /** Whether the file was found missing or broken, which is said once. */
  #isGone = false;
  #idleSince = 0;

  /** @param {Visit} visit @param {Game} game @param {ConnectionListener} listener */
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

  /** Show the game, and finish sending a change that a reload interrupted. */
  begin() {
    const unanswered = this.#unanswered.value;
    return this.#take(async () => {
      await this.#adopt(this.game);
      // A reload covers the cards, so a request to show one is not taken up again.
      if (unanswered?.body.do === "show") this.#unanswered.value = null;
      else if (unanswered) return this.#send(unanswered, true);
      return null;
    });
  }

  reload() {
    return this.#take(() => Connection.read(this.#visit));
  }

  /** @param {Change} change @returns {Promise<boolean>} false if it was refused */
  change(change) {
    const body = { ...change, version: this.game.version };
    return this.#take(() => {
      clearError();
      ignoreSecondTap();
      this.dropSearch();
      return this.#send({ id: randomId(), body, outline: outlineOf(this.game) }, false);
    });
  }

  /**
   * Start a search. It is dropped by the next search, and by any change to the game.
   * @param {object} question
   */
  ask(question) {
    this.dropSearch();
    return Connection.post("search", this.game, question, this.#search.signal);
  }

  dropSearch() {
    this.#search.abort();
    this.#search = new AbortController();
  }

  /** @param {SentChange} change @param {boolean} wasSentBefore @returns {Promise<Game>} */
  async #send(change, wasSentBefore) {
    this.#unanswered.value = change;
    try {
      const game = await Connection.post(
        "games",
        this.game,
        change.body,
        this.#visit.signal,
        change.id,
      );
      this.#unanswered.value = null;
      return game;
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      if (error.status === 409 && (wasSentBefore || error.wasRepeated)) return this.#settle(change);
      this.#unanswered.value = null;
      throw error;
    }
  }

  /**
   * A restarted server has forgotten which changes it carried out, and calls every old version out
   * of date. If the game is as it was, the change is sent again. If not, it may have been saved.
   * @param {SentChange} change @returns {Promise<Game>}
   */
  async #settle(change) {
    const game = await Connection.read(this.#visit);
    if (outlineOf(game) === change.outline) {
      return this.#send({ ...change, body: { ...change.body, version: game.version } }, false);
    }
    this.#unanswered.value = null;
    return { ...game, isReplyLost: true };
  }

  /**
   * Show the game that `next` gives, and let the bots move. Nothing else is sent meanwhile.
   * @param {() => Promise<Game | null>} next
   */
  async #take(next) {
    if (this.isBusy) return false;
    this.isBusy = true;
    this.#listener.onBusy(true);
    try {
      const isDone = await this.#try(next, (refusal) => this.#listener.onRefusal(refusal));
      await this.#letBotsMove();
      return isDone;
    } catch (error) {
      showError(error);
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
      if (error.status === 409) await this.#adopt(await Connection.read(this.#visit));
      onRefusal(error);
      return false;
    }
  }

  async #letBotsMove() {
    while (this.game.asks === "bot") {
      const change = { do: this.wantsPause ? "pause" : "bot" };
      await this.#try(
        () => Connection.post("games", this.game, change, this.#visit.signal),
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
    clearError();
    const news = game.entries - old.entries;
    if (game.seat !== old.seat || game.covered !== null || news < 0) clearSpeech();
    if (news) speak(news > 0 ? game.log.slice(-news).join(" ") : "Taken back.");
    if (game.asks === "move" || game.asks === "nothing") speak(game.standing);
    await this.#listener.onGame(game);
  }
}
