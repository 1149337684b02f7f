// Playing a forced card for the player, if they have asked for that.
// The others must not learn that it was forced, so it waits as long as the player took over one of their real choices.

import { all, buttons, prefers, state } from "./page.js";

const QUICK_MS = 700;
const LONGEST_MS = 12000;
const REMEMBERED = 20;
/** How long the latest real choices took. These stand in until the player has made some. */
const thinking = [1300, 2000, 3200];
let turn = "";
let beganAt = 0;
let timer = 0;
let moved = true;
// Somebody whose clock has run out has left, and the computer is to hold their seat as for anybody else.
let away = false;

const choices = () => buttons("[name=action]:enabled");

function wait() {
  const lastCard = all("#hand button").length === 1 && !all("#opening button").length;
  const nothingToHide = lastCard || !all(".phrases").length;
  if (nothingToHide) return QUICK_MS;
  const like = thinking[Math.floor(Math.random() * thinking.length)] * (0.85 + 0.3 * Math.random());
  const clock = Number(all("#turn0 [data-most]")[0]?.dataset.most ?? Number.POSITIVE_INFINITY);
  return Math.min(like, LONGEST_MS, clock * 600);
}

/** @param {string} position Empty while it is not this player's turn. */
export function beginTurn(position) {
  if (position === turn) return;
  clearTimeout(timer);
  away ||= Boolean(turn) && !moved;
  [turn, beganAt, moved] = [position, performance.now(), false];
  if (!position || choices().length !== 1) return;
  timer = setTimeout(() => prefers("play-forced") && !away && choices()[0]?.click(), wait());
}

export function noteMove() {
  [moved, away] = [true, false];
  if (choices().length > 1 && state().phase === "playing") thinking.push(performance.now() - beganAt);
  if (thinking.length > REMEMBERED) thinking.shift();
}
