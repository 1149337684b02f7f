// A lesson or a puzzle works by plain forms and links. This follows them in place, and shows the play card by card.

import { markSent, offerFocus } from "./hand.js";
import { one, table } from "./page.js";

const CARD_MS = 650;
const TRICK_MS = 1200;
const GIVE_UP_MS = 15000;

/** @param {number} ms */
const pause = (ms) =>
  new Promise((resume) => setTimeout(resume, matchMedia("(prefers-reduced-motion: reduce)").matches ? ms / 2 : ms));

/** @param {Document} page */
async function show(page) {
  for (const frame of page.querySelectorAll("template")) {
    for (const part of [...frame.content.children]) Idiomorph.morph(one(`#${part.id}`), part.outerHTML);
    await pause("rests" in frame.dataset ? TRICK_MS : CARD_MS);
  }
  Idiomorph.morph(table, page.querySelector("#table")?.outerHTML ?? "");
  one("#say").textContent = `${table.dataset.said} ${one("#told").textContent}`;
}

/**
 * @param {string} address
 * @param {FormData} [body]
 */
async function follow(address, body) {
  if ("busy" in table.dataset) return;
  table.dataset.busy = "";
  const giveUp = new AbortController();
  setTimeout(() => giveUp.abort(), GIVE_UP_MS);
  try {
    const response = await fetch(address, { method: body ? "POST" : "GET", body, signal: giveUp.signal });
    const page = new DOMParser().parseFromString(await response.text(), "text/html");
    // A refusal comes as a page of its own.
    if (page.querySelector("#table")) await show(page);
    else one("#told").textContent = page.querySelector("main p")?.textContent ?? response.statusText;
  } catch {
    one(".connection").hidden = false;
  }
  delete table.dataset.busy;
  markSent("");
  offerFocus();
}

// "The next puzzle" has one address for all of them. Take this puzzle's own, so that reloading keeps it.
const ownAddress = one("#answer").getAttribute("action");
if (ownAddress !== location.pathname) history.replaceState(null, "", ownAddress);

table.addEventListener("submit", (event) => {
  event.preventDefault();
  const form = /** @type {HTMLFormElement} */ (event.target);
  const { name, value } = /** @type {HTMLButtonElement} */ (event.submitter);
  const body = new FormData(form);
  body.set(name, value);
  // The buttons named "action" hide the form's own property of that name.
  follow(form.getAttribute("action") ?? "", body);
});

table.addEventListener("click", (event) => {
  const link = /** @type {Element} */ (event.target).closest("a[data-go]");
  if (!link) return;
  event.preventDefault();
  follow(link.getAttribute("href") ?? "");
});
