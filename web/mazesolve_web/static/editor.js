// The screen on which a real table is entered, one question at a time. A plan supplies the
// questions that follow the tiles: those of setting up a game, or those of catching up with one.

import { Refusal, request } from "./api.js";
import { Board } from "./board.js";
import { PRIMARY, button, fill, header, html, icon, waiting } from "./dom.js";
import { Laying } from "./laying.js";
import { clearError, sentence, speak } from "./notices.js";
import { Prompt } from "./prompt.js";

export class Editor {
  #prompt = new Prompt();
  #picture = html("div", { class: "slot" });
  #history = html("span", { class: "history" });
  #tools = html("nav", { class: "tools", "aria-label": "Tools" });
  #more = html("div", { class: "more" });
  /** @type {Map<string, any>} the server's answers about the draft, by request */
  #checks = new Map();
  #isFinishing = false;

  /**
   * @param {Visit} visit
   * @param {Lobby} lobby
   * @param {import("./draft.js").Draft} draft
   * @param {Plan} plan
   */
  constructor(visit, lobby, draft, plan) {
    this.visit = visit;
    this.box = lobby.box;
    this.draft = draft;
    this.plan = plan;
    this.laying = new Laying(this, lobby.photo_advice);
    this.board = new Board("The board to enter", {
      square: (square) => this.#prompt.tapSquare(square),
      arrow: (arrow) => this.#prompt.tapArrow(arrow),
    });
    this.stage = html("div", { class: "stage" }, this.board.element, this.laying.view.element);
    this.dock = html("section", { class: "card dock" }, this.#picture, this.#prompt.element);
    const side = html("div", { class: "side" }, this.dock, this.#tools, this.#more);
    fill(
      visit.root,
      header(plan.title, plan.back, this.#history),
      html("main", { class: "table editor" }, this.stage, side, this.laying.camera),
    );
    visit.onPicture = (file) => this.laying.readFile(file);
    visit.onKey = ({ key }) => {
      if (key === "Backspace" || key === "u") this.#travel(-1);
      else if (key === "y") this.#travel(1);
      else this.laying.press(key);
    };
  }

  get entered() {
    return this.draft.entered;
  }

  /** @returns {Record<string, string>} */
  get tiles() {
    return { ...this.plan.tiles(), ...this.entered.read, ...this.entered.laid };
  }

  /** @param {(entered: Entered) => unknown} change */
  change(change) {
    clearError();
    this.draft.change(change);
    this.draw();
  }

  /**
   * Answer a question, and go on to the next.
   * @param {string} key @param {(entered: Entered) => unknown} change
   */
  answer(key, change = () => {}) {
    this.change((entered) => {
      entered.answered.push(key);
      change(entered);
    });
  }

  /** The button that closes a question. @param {string} key @param {Child} label */
  done(key, label = "Next") {
    return button(label, () => this.answer(key), PRIMARY);
  }

  /**
   * What the library says of the draft. Until it has answered, this is undefined.
   * @param {string} path @param {object} body @returns {any} or a Refusal
   */
  checked(path, body) {
    const key = JSON.stringify([path, body]);
    if (!this.#checks.has(key)) {
      this.#checks.set(key, undefined);
      request(path, this.visit.signal, body)
        .catch((error) => (error instanceof Refusal ? error : Promise.reject(error)))
        .then((answer) => {
          this.#checks.set(key, answer);
          this.draw();
        });
    }
    return this.#checks.get(key);
  }

  /**
   * What is shown while `checked` has no answer yet, or when its answer is a refusal.
   * @param {unknown} answer @returns {Topic}
   */
  unchecked(answer) {
    const fault = answer instanceof Refusal && sentence(answer.message);
    const question = () =>
      fault
        ? { words: html("span", { class: "fault" }, fault), detail: "Change an answer below." }
        : { words: waiting("Checking…") };
    return { key: fault ? "refused" : "checking", question };
  }

  /** @param {-1 | 1} direction */
  #travel(direction) {
    clearError();
    this.laying.selected = null;
    this.draft.travel(direction);
    this.draw();
  }

  async #finish() {
    if (this.#isFinishing) return;
    this.#isFinishing = true;
    try {
      await this.plan.finish(this);
      this.draft.discard();
    } finally {
      this.#isFinishing = false;
    }
  }

  /** @returns {Generator<Topic>} */
  *#topics() {
    const interruption = this.plan.interruption?.(this);
    if (interruption) yield interruption;
    yield* this.laying.topics();
    yield* this.plan.topics(this);
    const finish = button([icon("check"), this.plan.finishing], () => this.#finish(), PRIMARY);
    const words = "That is all. Does the board show your table?";
    yield { key: "ready", question: () => ({ words, answers: finish }) };
  }

  draw() {
    if (this.visit.signal.aborted) return;
    /** @type {Topic[]} */
    const answered = [];
    for (const topic of this.#topics()) {
      if (!this.entered.answered.includes(topic.key)) return this.#show(topic, answered);
      answered.push(topic);
    }
  }

  /** @param {Topic} topic @param {Topic[]} answered */
  #show({ key, question: put, isOfTiles }, answered) {
    const question = { key, ...put() };
    const marks = { open: Boolean(question.onArrow), ...question.marks };
    const keys = answered.map((topic) => topic.key);
    const scene = this.plan.scene(this, keys);
    this.board.show(scene, { arrow: this.entered.lastSlide ?? undefined, ...marks });
    this.laying.showPhoto(isOfTiles ? marks : null);
    this.dock.ariaBusy = String(key === "checking" || key === "reading");
    /** @param {string} label @param {-1 | 1} direction @param {boolean} isOn */
    const travel = (label, direction, isOn) =>
      button([icon(label.toLowerCase()), label], () => this.#travel(direction), {
        class: "quiet",
        disabled: !isOn,
      });
    fill(
      this.#history,
      travel("Undo", -1, this.draft.mayUndo),
      travel("Redo", 1, this.draft.mayRedo),
    );
    fill(this.#picture, question.picture);
    fill(this.#tools, key !== "start" && this.laying.tools(Boolean(isOfTiles)));
    fill(
      this.#more,
      question.below,
      this.#answers(answered),
      key === "ready" && this.plan.extras?.(this),
    );
    const isNew = this.#prompt.element.dataset.question !== key;
    this.#prompt.show(question, this.board);
    if (isNew) speak(this.#prompt.element.firstElementChild?.textContent ?? "");
  }

  /** The answers so far. A tap on one asks its question again. @param {Topic[]} answered */
  #answers(answered) {
    /** @param {string} key */
    const reopen = (key) =>
      this.change((entered) => (entered.answered = entered.answered.filter((k) => k !== key)));
    const rows = answered.map(
      ({ key, summary }) =>
        summary &&
        button([html("span", {}, summary), html("small", {}, "Change")], () => reopen(key), {
          class: "option",
          name: key,
        }),
    );
    return html("div", { class: "options" }, rows);
  }
}
