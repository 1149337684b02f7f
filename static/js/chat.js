// Table talk: opening the log, and a bubble by the speaker's seat.

import { all, one, table } from "./page.js";

const BUBBLE_MS = 4500;
const GAP = 4;
const lines = () => all("#talk [data-message]");
let newest = Number(lines().at(-1)?.dataset.message ?? 0);
let unsent = "";

/**
 * Above the speaker's cards, or beside the seat at the top: in a corner of the cloth, clear of the trick.
 * @param {HTMLElement} speech
 * @param {Element} place
 */
function position(speech, place) {
  const [seat, frame, cloth] = [place, table, one(".cloth")].map((element) => element.getBoundingClientRect());
  const atTop = place.matches(".place2");
  if (atTop) speech.style.maxInlineSize = `${Math.min(seat.left - cloth.left - 2 * GAP, 224)}px`;
  const { width, height } = speech.getBoundingClientRect();
  const rightAt = atTop ? seat.left - GAP : place.matches(".place1") ? seat.right : seat.left + width;
  const top = atTop ? seat.top : seat.top - height - (place.matches(".place0") ? 4 * GAP : GAP);
  const left = place.matches(".place0") ? Math.min(seat.left, cloth.left + cloth.width * 0.4 - width) : rightAt - width;
  Object.assign(speech.style, {
    left: `${Math.max(GAP, left - frame.left)}px`,
    top: `${Math.max(top, cloth.top) - frame.top}px`,
  });
}

/** @param {HTMLElement} line */
function bubble(line) {
  const { seat, message } = line.dataset;
  const [plate] = all(`.plate[data-seat="${seat}"]`);
  const place = plate?.offsetParent && plate.closest("[class^=place]");
  if (!place || one(".chat").matches(".open")) return;
  table.querySelector(`.bubble[data-seat="${seat}"]`)?.remove();
  const speech = Object.assign(document.createElement("div"), { className: "bubble", dir: "auto", ariaHidden: "true" });
  Object.assign(speech.dataset, { seat, message });
  speech.textContent = line.querySelector(".said")?.textContent ?? "";
  table.append(speech);
  position(speech, place);
  setTimeout(() => speech.remove(), BUBBLE_MS);
}

/** @param {(words: string) => void} say */
export function showNewTalk(say) {
  for (const line of lines().filter(({ dataset }) => Number(dataset.message) > newest)) {
    newest = Number(line.dataset.message);
    bubble(line);
    if ("own" in line.dataset) unsent = "";
    else {
      say(line.querySelector(".line")?.textContent ?? "");
      if (!one(".chat").matches(".open")) one(".bar [data-chat]").classList.add("unread");
    }
  }
  for (const speech of all(".bubble")) {
    if (!table.querySelector(`#talk [data-message="${speech.dataset.message}"]`)) speech.remove();
  }
}

/** @param {HTMLFormElement} form Its field empties at once; if the server refuses the message, the words come back. */
export function clearTyped(form) {
  const field = form.elements.namedItem("text");
  if (!(field instanceof HTMLInputElement)) return;
  unsent = field.value;
  form.reset();
}

export function restoreTyped() {
  const field = table.querySelector(".chat [name=text]");
  if (field instanceof HTMLInputElement) field.value ||= unsent;
  unsent = "";
}

for (const button of all("[data-chat]")) {
  button.addEventListener("click", () => {
    const opener = one(".bar [data-chat]");
    const open = one(".chat").classList.toggle("open");
    opener.ariaExpanded = String(open);
    opener.classList.remove("unread");
    for (const speech of all(".bubble")) speech.remove();
    (open ? one(".chat [data-chat]") : opener).focus();
  });
}
