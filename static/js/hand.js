// Choosing a card: lift and play on touch, arrow keys on a keyboard, and an answer before the server's.

const table = document.getElementById("table");
const hand = document.getElementById("hand");
let lifted, sent, touching, byKeyboard;

const playable = () => [...hand.querySelectorAll("button:enabled")];

export function markHand() {
  for (const card of hand.querySelectorAll("button")) {
    card.classList.toggle("lifted", card.value === lifted && !card.disabled);
    card.classList.toggle("sent", card.value === sent);
  }
}

export function markSent(action) {
  [lifted, sent] = [undefined, action];
  markHand();
}

// Keyboard players get focus back when their turn comes, but it is never taken from something else.
export function offerFocus() {
  const idle = document.activeElement === document.body || document.activeElement.disabled;
  if (!byKeyboard || !idle || "settling" in table.dataset) return;
  // The suits as a group, so that one Enter too many calls none of them.
  table.querySelector("#calls [role=group], #hand button:enabled, #next button")?.focus();
}
// The scoreboard cannot take focus until it has appeared.
table.querySelector(".sheet").addEventListener("animationend", offerFocus);

addEventListener("pointerdown", ({ pointerType }) => ([touching, byKeyboard] = [pointerType === "touch", false]), true);
addEventListener("keydown", () => ([touching, byKeyboard] = [false, true]), true);

hand.addEventListener("click", (event) => {
  const card = event.target.closest("button");
  const confirming = touching && event.detail > 0 && document.documentElement.classList.contains("confirm-taps");
  if (card && confirming && lifted !== card.value) {
    event.preventDefault();
    lifted = card.value;
    markHand();
  }
});

addEventListener("keydown", (event) => {
  // A key that is held down must not play a card at every turn.
  if (event.repeat && event.target.matches(".play button") && [" ", "Enter"].includes(event.key)) event.preventDefault();
  const step = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
  if (!step || event.altKey || !(event.target === document.body || event.target.closest(".play"))) return;
  const choices = [...table.querySelectorAll("#calls .call"), ...playable()];
  const place = choices.indexOf(event.target);
  choices.at(place < 0 ? Math.min(step, 0) : (place + step) % choices.length)?.focus();
});
