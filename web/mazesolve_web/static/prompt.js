// The one question that a screen asks next, under its board. It stays until it is answered.

import { fill, html } from "./dom.js";
import { showError } from "./notices.js";
import { ignoreSecondTap } from "./taps.js";

export class Prompt {
  element = html("div", { class: "prompt" });
  /** @type {Question | undefined} */
  #question;

  /** @param {Question} question @param {import("./board.js").Board} board */
  show(question, board) {
    const { key, words, detail, answers, isRepeated } = question;
    const isNew = key !== this.#question?.key;
    this.#question = question;
    this.element.dataset.question = key;
    fill(
      this.element,
      html("p", { class: "asked" }, words, detail && html("small", {}, detail)),
      html("div", { class: "row" }, answers),
    );
    if (isNew && !isRepeated) ignoreSecondTap();
    if (isNew) scrollTo(0, 0);
    board.makeRoomFor(this.element);
    this.#keepFocus(isNew, board);
  }

  /** @param {string} square */
  tapSquare(square) {
    return (this.#question?.onSquare ?? remind)(square);
  }

  /** @param {string} arrow */
  tapArrow(arrow) {
    return (this.#question?.onArrow ?? remind)(arrow);
  }

  /**
   * Give the focus to the main answer of a new question, and restore it if it was lost.
   * @param {boolean} isNew @param {import("./board.js").Board} board
   */
  #keepFocus(isNew, board) {
    const isLost = document.activeElement === document.body;
    const main = this.element.querySelector(".primary");
    const { onSquare, onArrow } = this.#question ?? {};
    const next = main ?? (onSquare || onArrow ? null : this.element.querySelector("button"));
    if (!isLost && !(isNew && main)) return;
    if (next instanceof HTMLElement) next.focus({ preventScroll: true });
    else board.focus();
  }
}

function remind() {
  showError("first answer the question beside the board");
}
