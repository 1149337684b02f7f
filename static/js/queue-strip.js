// On any page, keeps a waiting player's place in the ranked queue, and calls them when a table is ready.

import { signalTurn } from "./attention.js";

const EVERY_MS = 1500;
const form = /** @type {HTMLFormElement} */ (document.getElementById("queue-strip"));
const strip = /** @type {HTMLElement} */ (form.lastElementChild);
const callIn = (/** @type {Element} */ element) => element.querySelector("[data-call]")?.getAttribute("data-call");

/** @param {HTMLElement} fresh */
function show(fresh) {
  const [call, before] = [callIn(fresh), callIn(strip)];
  const seconds = strip.querySelector("[data-seconds]");
  // The button stays as it is while its seconds run down, so that a tap or the focus is not lost.
  if (call && call === before && seconds)
    seconds.textContent = fresh.querySelector("[data-seconds]")?.textContent ?? "";
  else if (fresh.textContent !== strip.textContent) strip.replaceChildren(...fresh.childNodes);
  if (call !== before) signalTurn(Boolean(call), true, strip.querySelector("b")?.textContent ?? "");
}

async function ask() {
  try {
    const options = { method: "POST", body: new FormData(form), headers: { "HX-Request": "true" } };
    const response = await fetch(form.dataset.url ?? "", { ...options, signal: AbortSignal.timeout?.(4000) });
    const table = response.headers.get("HX-Redirect");
    if (table) return location.assign(table);
    if (response.status === 200) show(new DOMParser().parseFromString(await response.text(), "text/html").body);
    // Signed out in another tab, or banned.
    else if (response.status < 500) return strip.replaceChildren();
  } catch {
    // The place is kept for a minute.
  }
  if (!strip.querySelector("[data-over]")) setTimeout(ask, EVERY_MS);
}
ask();
