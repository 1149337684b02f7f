// Choosing a card: lift and play on touch, arrow keys on a keyboard, and an answer before the server's.

import { buttons, one, prefers, table } from "./page.js";

let lifted = "";
let sent = "";
let touching = false;
let byKeyboard = false;

export function markHand() {
  const hinted = table.querySelector("#hint [data-card]")?.getAttribute("data-card");
  for (const card of buttons("#hand button")) {
    card.classList.toggle("lifted", card.value === lifted && !card.disabled);
    card.classList.toggle("sent", card.value === sent);
    card.classList.toggle("hinted", card.dataset.card === hinted);
  }
}

/** @param {string} action Empty when no move is on its way. */
export function markSent(action) {
  [lifted, sent] = ["", action];
  markHand();
}

// Keyboard players get focus back when their turn comes, but it is never taken from something else.
export function offerFocus() {
  const idle = document.activeElement?.matches("body, :disabled");
  if (!byKeyboard || !idle || "settling" in table.dataset) return;
  // The suits as a group, so that one Enter too many calls none of them.
  const [first] = buttons("#calls [role=group], #hand button:enabled, #next button, #next a.primary");
  (first ?? buttons("#opening button")[0])?.focus();
}
// The scoreboard cannot take focus until it has appeared.
table.querySelector(".sheet")?.addEventListener("animationend", offerFocus);

addEventListener("pointerdown", (event) => setInput(event.pointerType), true);
addEventListener("keydown", () => setInput("keyboard"), true);

/** @param {string} kind */
function setInput(kind) {
  [touching, byKeyboard] = [kind === "touch", kind === "keyboard"];
}

one("#hand").addEventListener("click", (event) => {
  const card = /** @type {Element} */ (event.target).closest("button");
  if (card && touching && event.detail > 0 && prefers("confirm-taps") && lifted !== card.value) {
    event.preventDefault();
    lifted = card.value;
    markHand();
  }
});

/**
 * Left and right go to the next choice, and up and down to the first of the next suit.
 * @param {string} key
 * @param {Element} from
 */
function choiceAfter(key, from) {
  const step = key === "ArrowLeft" || key === "ArrowUp" ? -1 : 1;
  const suitOf = (/** @type {HTMLButtonElement | undefined} */ choice) => choice?.value.at(-1);
  let choices = [...buttons("#calls .call, #hand button:enabled"), ...buttons("#opening button, #claim button")];
  let place = choices.indexOf(/** @type {HTMLButtonElement} */ (from));
  if (key === "ArrowUp" || key === "ArrowDown") {
    const suit = suitOf(choices[place]);
    choices = choices.filter((choice, at, every) => suitOf(choice) !== suitOf(every[at - 1]));
    place = choices.findIndex((choice) => suitOf(choice) === suit);
  }
  return choices.at(place < 0 ? Math.min(step, 0) : (place + step) % choices.length);
}

addEventListener("keydown", (event) => {
  const from = /** @type {Element} */ (event.target);
  // A key that is held down must not play a card at every turn.
  if (event.repeat && from.matches(".play button") && [" ", "Enter"].includes(event.key)) event.preventDefault();
  if (!event.key?.startsWith("Arrow") || event.altKey || from.closest("dialog, .chat, details[open]")) return;
  const choice = choiceAfter(event.key, from);
  if (choice) event.preventDefault();
  choice?.focus();
});
