// Making elements. Text only ever becomes a text node, so a name can never be markup.

import { ignoreSecondTap } from "./taps.js";

export const PRIMARY = { class: "primary" };

/**
 * @template {Element} E
 * @param {E} element
 * @param {Attributes} attributes a function is a listener, as in `onclick`
 * @param {Child[]} children
 */
function build(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") element.addEventListener(name.slice(2), value);
    else if (value === true) element.setAttribute(name, "");
    else if (value !== false && value != null) element.setAttribute(name, String(value));
  }
  element.append(...nodes(children));
  return element;
}

/** @param {Child[]} children @returns {(Node | string)[]} */
function nodes(children) {
  return children.flatMap((child) => (Array.isArray(child) ? nodes(child) : child ? [child] : []));
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag @param {Attributes} attributes @param {Child[]} children
 */
export function html(tag, attributes = {}, ...children) {
  return build(document.createElement(tag), attributes, children);
}

/**
 * @template {keyof SVGElementTagNameMap} Tag
 * @param {Tag} tag @param {Attributes} attributes @param {Child[]} children
 */
export function svg(tag, attributes = {}, ...children) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  return build(element, attributes, children);
}

/**
 * Replace what `parent` holds, and keep the keyboard's focus on the control of the same name.
 * @param {Element} parent @param {Child[]} children
 */
export function fill(parent, ...children) {
  /** @param {Element} control */
  const nameOf = (control) => control.getAttribute("name") ?? control.textContent;
  const focused = document.activeElement;
  const name = focused && parent.contains(focused) ? nameOf(focused) : null;
  parent.replaceChildren(...nodes(children));
  if (name === null) return;
  const controls = [...parent.querySelectorAll("button, a, input, select")];
  const successor = controls.find((control) => nameOf(control) === name);
  if (successor instanceof HTMLElement) successor.focus({ preventScroll: true });
}

/** @param {string} name */
export function icon(name) {
  return svg(
    "svg",
    { class: "icon", "aria-hidden": "true" },
    svg("use", { href: `#icon-${name}` }),
  );
}

/** @param {Child} label @param {() => unknown} action @param {Attributes} attributes */
export function button(label, action, attributes = {}) {
  return html("button", { type: "button", onclick: () => action(), ...attributes }, label);
}

/**
 * A button that says what it is doing, and cannot be pressed again meanwhile.
 * @param {Child} label @param {string} doing @param {() => Promise<void>} action
 * @param {Attributes} attributes
 */
export function slowButton(label, doing, action, attributes = {}) {
  const press = async () => {
    element.disabled = true;
    fill(element, waiting(doing));
    try {
      await action();
    } finally {
      element.disabled = false;
      fill(element, label);
    }
  };
  const element = button(label, press, attributes);
  return element;
}

/** @param {() => unknown} action */
export function closeButton(action, label = "Close") {
  return button(icon("close"), action, { class: "quiet", "aria-label": label });
}

/**
 * @param {string} name what a screen reader calls it
 * @param {[string, string][]} choices each a value and its label
 * @param {string} chosen @param {(value: string) => unknown} choose
 */
export function select(name, choices, chosen, choose) {
  const options = choices.map(([value, label]) =>
    html("option", { value, selected: value === chosen }, label),
  );
  const element = html("select", { name, "aria-label": name }, options);
  element.addEventListener("change", () => choose(element.value));
  return element;
}

/**
 * Buttons in a row, of which one is chosen. The parameters are those of `select`.
 * @param {string} name @param {[string, Child][]} choices
 * @param {string} chosen @param {(value: string) => unknown} choose
 */
export function segments(name, choices, chosen, choose) {
  const buttons = choices.map(([value, label]) =>
    button(label, () => choose(value), {
      name: `${name} ${value}`,
      "aria-pressed": String(value === chosen),
    }),
  );
  return html("div", { class: "segments", role: "group", "aria-label": name }, buttons);
}

/** @param {string} label @param {boolean} checked @param {(checked: boolean) => unknown} set */
export function checkbox(label, checked, set) {
  const box = html("input", { type: "checkbox", name: label, checked });
  box.addEventListener("change", () => set(box.checked));
  return html("label", { class: "check" }, box, label);
}

/**
 * @param {string} name what a screen reader calls it
 * @param {string} value @param {(value: string) => unknown} set @param {Attributes} attributes
 */
export function textBox(name, value, set, attributes = {}) {
  const box = html("input", { name, "aria-label": name, value, ...attributes });
  box.addEventListener("input", () => set(box.value.trim()));
  return box;
}

/** @param {string} label @param {Child} control */
export function field(label, control) {
  return html("div", { class: "field" }, html("span", {}, label), control);
}

/** @param {string} title @param {string} back where the arrow leads @param {Child[]} extras */
export function header(title, back, ...extras) {
  document.title = `${title} · mazesolve`;
  const link = html("a", { href: back, class: "button quiet", "aria-label": "Back" }, icon("back"));
  return html("header", { class: "bar" }, link, html("h1", {}, title), extras);
}

/**
 * A question over the page. `content` is given the function that answers it.
 * @template Answer
 * @param {string} title @param {(answer: (value: Answer) => void) => Child} content
 * @returns {Promise<Answer | null>} null if it is closed without an answer
 */
export function ask(title, content) {
  return new Promise((resolve) => {
    const dialog = html("dialog", { "aria-label": title });
    /** @param {Answer | null} value */
    const answer = (value) => {
      resolve(value);
      ignoreSecondTap();
      dialog.close();
      dialog.remove();
    };
    const close = closeButton(() => answer(null));
    fill(dialog, html("header", {}, html("h2", {}, title), close), content(answer));
    dialog.addEventListener("close", () => answer(null));
    document.body.append(dialog);
    dialog.showModal();
    ignoreSecondTap();
  });
}

/** @param {number} count @param {string} noun */
export function counted(count, noun) {
  return `${count} ${noun}${count === 1 ? "" : "s"}`;
}

/** Only a certainty is 0% or 100%. @param {number} chance from 0 to 100 */
export function percent(chance) {
  return `${chance % 100 === 0 ? chance : Math.min(99, Math.max(1, Math.round(chance)))}%`;
}

/** @param {string} words */
export function waiting(words) {
  return html("span", { class: "waiting" }, words, html("progress"));
}
