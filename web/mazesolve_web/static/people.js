// What the forms for a new game share: how well each person plays, their cards, and the rules.

import { request } from "./api.js";
import { checkbox, counted, html, select, slowButton } from "./dom.js";

const MOST_CARDS = 24;

/** Writes "level3" as "Level 3". @param {string} bot */
export function botName(bot) {
  return bot[0].toUpperCase() + bot.slice(1).replace(/\d+/, " $&");
}

/**
 * @param {Box} box
 * @param {string} name
 * @param {string} level
 * @param {(level: string) => unknown} choose
 */
export function levelChoice(box, name, level, choose) {
  /** @type {[string, string][]} */
  const levels = [["", "Not sure"], ...Object.entries(box.levels)];
  return select(`How well ${name} plays`, levels, level, choose);
}

/** @param {string} name @param {number} count @param {(count: number) => unknown} choose */
export function cardCount(name, count, choose, least = 0) {
  const counts = Array.from({ length: MOST_CARDS + 1 - least }, (_, n) => n + least);
  /** @type {[string, string][]} */
  const choices = counts.map((n) => [`${n}`, counted(n, "card")]);
  return select(`Cards of ${name}`, choices, `${count}`, (n) => choose(Number(n)));
}

/**
 * If the players are of different levels, a button that finds the hands that give equal chances.
 * @param {string[]} levels in the order of play; "" for one that is not known
 * @param {string} rules @param {AbortSignal} signal @param {(handicap: Handicap) => unknown} take
 */
export function handicapOffer(levels, rules, signal, take) {
  if (levels.includes("") || new Set(levels).size < 2) return null;
  const offer = slowButton("Even the chances", "Trying hands…", async () => {
    const handicap = await request("handicap", signal, { levels, rules });
    if (offer.isConnected) take(handicap); // or else the players have changed meanwhile
  });
  return offer;
}

/** The rules as `--rules` takes them. @param {RuleChoice} rules */
export function rulesText({ preset, switches }) {
  return [preset, ...Object.entries(switches).map((pair) => pair.join("="))].join(",");
}

/**
 * @param {Box} box
 * @param {RuleChoice} rules
 * @param {(rule: string, isOn: boolean) => unknown} set
 */
export function ruleSwitches(box, { preset, switches }, set) {
  const boxes = Object.entries({ ...box.presets[preset], ...switches }).map(([rule, isOn]) =>
    checkbox(box.words[rule], isOn, (value) => set(rule, value)),
  );
  return html("div", {}, boxes);
}
