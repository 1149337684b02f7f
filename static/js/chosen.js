// Choosing a card before one's turn. It is played when the turn comes, if the server has then enabled its button.
// Until that turn the buttons are disabled and can take neither a click nor focus, so this keeps its own place in them.

import { all, buttons, one, prefers, state } from "./page.js";
import { say, showNotice } from "./telling.js";

const PAUSE_MS = 300;
const words = one("#chosen-words").dataset;
/** The card that a first tap or the arrow keys have reached, and the card that is to be played. */
let pointed = "";
let chosen = "";
/** The round, and how many cards were held, when the hand was last drawn. */
let deal = "";
let held = 0;
let timer = 0;
let touching = false;

const hand = () => buttons("#hand button");
const buttonOf = (/** @type {string} */ card) => hand().find((button) => button.value === card);
const nameOf = (/** @type {string} */ card) => one(`#n${card}`).textContent ?? "";
const worded = (/** @type {string} */ kind, /** @type {string} */ card) =>
  (words[kind] ?? "").replace("CARD", nameOf(card));
// While the computer holds the seat, there is no turn to wait for.
const playing = () => state().phase === "playing" && !all("#return button").length;
const waiting = () => playing() && !("mine" in state());

/**
 * @param {string} newPointed
 * @param {string} newChosen
 */
function mark(newPointed, newChosen) {
  [pointed, chosen] = [newPointed, newChosen];
  for (const button of hand()) {
    button.classList.toggle("pointed", button.value === pointed);
    if (button.value === chosen) button.dataset.chosen = words.label;
    else delete button.dataset.chosen;
  }
}

function forget() {
  clearTimeout(timer);
  timer = 0;
  mark("", "");
}

function takeBack() {
  if (chosen) say(words.none ?? "");
  forget();
}

/** @param {string} card */
function choose(card) {
  if (card === chosen) return takeBack();
  mark("", card);
  say(worded("chosen", card));
}

function play() {
  const button = buttonOf(chosen);
  forget();
  button?.click();
}

/**
 * For every update of the table.
 * @returns {boolean} Whether the turn came while the player was reaching for a card that they cannot play.
 */
export function settleChosen() {
  const [now, count] = [`${state().match} ${state().round}`, hand().length];
  // A card may have been played from another tab, or by the clock while this page was offline.
  if (now !== deal || count < held || !playing()) forget();
  [deal, held] = [now, count];
  mark(pointed, chosen);
  // No card can be played until the choice to stop or play on has been made.
  if (!("mine" in state()) || timer || all("#calls .choice").length) return false;
  const reached = buttonOf(pointed);
  if (chosen && buttonOf(chosen)?.disabled) {
    showNotice(worded("refused", chosen));
    forget();
  } else if (chosen) {
    // A lead waits for the last trick to be cleared away.
    timer = setTimeout(play, all("#centre .trick:not(.done)").length ? PAUSE_MS : Number(state().rest));
  }
  mark("", chosen);
  if (!touching && document.activeElement?.matches("body, :disabled")) reached?.focus();
  return Boolean(reached?.disabled);
}

addEventListener("pointerdown", ({ pointerType }) => {
  touching = pointerType === "touch";
});

one("#hand").addEventListener("click", ({ clientX: x, clientY: y }) => {
  if (!waiting()) return forget();
  // Where cards overlap, the later one lies on top.
  const card = hand()
    .reverse()
    .find((button) => {
      const box = button.getBoundingClientRect();
      return box.left <= x && x <= box.right && box.top <= y && y <= box.bottom;
    })?.value;
  if (!card) takeBack();
  else if (touching && prefers("confirm-taps") && card !== pointed && card !== chosen) mark(card, "");
  else choose(card);
});

addEventListener("keydown", (event) => {
  const from = /** @type {HTMLElement} */ (event.target);
  if (event.altKey || from.closest("dialog, .chat, details[open]")) return;
  if (event.key === "Escape") takeBack();
  if (!waiting() || !held) return;
  if (event.key?.startsWith("Arrow")) {
    const cards = hand().map((button) => button.value);
    const step = event.key === "ArrowLeft" || event.key === "ArrowUp" ? -1 : 1;
    const place = cards.indexOf(pointed || chosen);
    touching = false;
    event.preventDefault();
    from.blur();
    mark(cards.at(place < 0 ? Math.min(step, 0) : (place + step) % cards.length) ?? "", chosen);
    say(nameOf(pointed));
  } else if (pointed && !event.repeat && [" ", "Enter"].includes(event.key) && from.matches("body, :disabled")) {
    choose(pointed);
  }
});
