// The scorepad works by plain forms. This keeps taps through a dropped connection, and follows changes made elsewhere.

import { holdBegun, keepPad, keptPads, sendBegun } from "./kept-pads.js";
import { byId, showScore, subjectOf } from "./scorepad-score.js";

const ASK_EVERY_MS = 3000;
const DOUBLE_TAP_MS = 600;
const padId = () => byId("pad").dataset.id ?? "";
const key = () => `courtpiece.scorepad.${padId()}`;
const scriptOf = (/** @type {Document} */ page) => page.querySelector("script[src*=scorepad]")?.getAttribute("src");
/** @type {import("./scorepad-score.js").Tap[]} */
let unsent = [];
let tappedAt = Number.NEGATIVE_INFINITY;
let busy = false;

// The taps are read again before each use, since another tab may have added to them or sent them.
function load() {
  try {
    unsent = JSON.parse(localStorage.getItem(key()) ?? "[]");
  } catch {
    // With storage off, taps are kept only while the page is open.
  }
}

function store() {
  try {
    if (unsent.length) localStorage.setItem(key(), JSON.stringify(unsent));
    else localStorage.removeItem(key());
  } catch {
    // As above.
  }
}

/** @param {string} address @param {RequestInit} [options] */
async function ask(address, options) {
  const response = await fetch(address, { ...options, signal: AbortSignal.timeout?.(8000) });
  if (response.status >= 500 || response.status === 429) throw new Error("to be tried again");
  return { status: response.status, page: new DOMParser().parseFromString(await response.text(), "text/html") };
}

/** @param {Document} page */
function show(page) {
  if (!page.getElementById("pad")) return;
  // This page is the stand-in for when there is no network, or the site has been upgraded.
  const isOutOfDate = byId("kept-sheet") || scriptOf(page) !== scriptOf(document);
  if (isOutOfDate && !unsent.length) return location.reload();
  const pressed = document.activeElement?.getAttribute("value");
  for (const id of ["pad", "so-far"]) byId(id).replaceWith(/** @type {Element} */ (page.getElementById(id)));
  byId("said").textContent = byId("next-deal").textContent;
  keepForNoNetwork();
  showUnsent();
  /** @type {HTMLElement | null} */ (byId("pad").querySelector(`button[value="${pressed}"]`))?.focus();
}

function keepForNoNetwork() {
  const sheet = /** @type {HTMLElement} */ (byId("pad").cloneNode(true));
  for (const token of sheet.querySelectorAll("[name=csrfmiddlewaretoken]")) token.remove();
  const [title, names] = [byId("pad-title").textContent ?? "", sheet.dataset.names ?? ""];
  keepPad(padId(), { title, names, sheet: sheet.outerHTML, soFar: byId("so-far").innerHTML });
}

// Somebody else on this phone, who may only follow, must neither send the taps nor lose them.
function showUnsent() {
  byId("not-yours").hidden = !unsent.length || Boolean(byId("taps"));
  /** @type {Element} */ (byId("unsent").lastElementChild).textContent = String(unsent.length);
  if (unsent.length && byId("taps")) showScore(unsent);
}

/** Returns false if the tap has to wait. */
async function sendFirst() {
  const [tap] = unsent;
  const form = /** @type {HTMLFormElement} */ (byId("taps"));
  const body = new FormData(form);
  body.delete("round");
  for (const [name, value] of Object.entries(tap)) body.set(name, String(value));
  const answer = await ask(form.action, { method: "POST", body });
  // Signing up or in, in another tab, makes this page's forms too old. A fresh page has new ones.
  const mayNot = answer.status === 403;
  if (!mayNot) {
    load();
    unsent = unsent.filter((each) => each.tap !== tap.tap);
    store();
  }
  if (answer.status !== 200 && !mayNot) {
    byId("refused").textContent = answer.page.getElementById("problem")?.textContent ?? "";
    byId("refused").hidden = false;
  }
  show((answer.status === 200 ? answer : await ask(location.pathname)).page);
  return !mayNot;
}

async function catchUp() {
  if (busy || document.hidden) return;
  busy = true;
  try {
    load();
    if (keptPads()[padId()]?.begun) return location.replace(await sendBegun(padId()));
    if (padId().startsWith("begun") && byId("kept-sheet")) return location.replace("/scorepad/");
    while (unsent.length && byId("taps") && (await sendFirst()));
    byId("unsent").hidden = true;
    const lacksForms = (unsent.length && !byId("taps")) || byId("kept-sheet");
    show((await ask(lacksForms ? location.pathname : `?since=${byId("pad").dataset.version}`)).page);
  } catch {
    byId("unsent").hidden = !unsent.length;
  }
  busy = false;
}

/** @param {SubmitEvent} event */
function onTap(event) {
  event.preventDefault();
  const isSecondHalf = event.timeStamp - tappedAt < DOUBLE_TAP_MS;
  if (isSecondHalf) return;
  tappedAt = event.timeStamp;
  load();
  const tap = crypto.getRandomValues(new Uint32Array(2)).join("");
  const what = /** @type {HTMLButtonElement} */ (event.submitter).value;
  const subject = subjectOf(what, unsent);
  if (subject) unsent.push({ tap, do: what, ...subject });
  store();
  byId("refused").hidden = true;
  showUnsent();
  catchUp();
}

export function keepScore() {
  byId("pad").parentElement?.addEventListener("submit", onTap);
  if (!byId("kept-sheet")) keepForNoNetwork();
  if (keptPads()[padId()]?.begun) holdBegun(padId());
  load();
  showUnsent();
  // Another tab of this pad has changed the waiting taps.
  addEventListener("storage", () => {
    load();
    showUnsent();
  });
  addEventListener("online", catchUp);
  document.addEventListener("visibilitychange", catchUp);
  setInterval(catchUp, ASK_EVERY_MS);
  catchUp();
}
