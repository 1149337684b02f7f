// The browser's half of the fair shuffle: answer the commitment with a salt, and remember what was seen.

import { recall, remember } from "./memory.js";
import { all, table } from "./page.js";
import { connected, opening, send } from "./socket.js";

let answered = "";

function newSalt() {
  return [...crypto.getRandomValues(new Uint8Array(16))].map((byte) => byte.toString(16).padStart(2, "0")).join("");
}

/** @param {DOMStringMap} state */
export function witness({ match, seat, round = "", wantsSalt }) {
  const commitment = document.getElementById("commitment")?.textContent;
  if (!match || !commitment) return;
  // The first commitment seen is the one to hold the server to.
  if (!recall(match)) remember(match, { commitment, hands: {} });

  if (wantsSalt !== undefined && answered !== match) {
    if (!recall(match).salt) remember(match, { salt: newSalt(), seat: Number(seat) });
    const { salt = "" } = recall(match);
    opening.set("match", match);
    opening.set("salt", salt);
    if (connected()) answered = match;
    send({ do: "salt", match, salt });
  }
  const cards = all("#hand button, [data-sealed]").map(({ dataset }) => dataset.card ?? dataset.sealed);
  if (cards.length === 13 && !recall(match).hands[round]) {
    remember(match, { hands: { ...recall(match).hands, [round]: { seat: Number(seat), cards: cards.join(" ") } } });
  }
}

table.addEventListener("htmx:wsOpen", () => {
  answered = "";
});
