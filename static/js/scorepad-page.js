// Starts a scorepad. With no network the page is one that names nobody, and this fills it from what the phone keeps.

import { keepPad, keptPads } from "./kept-pads.js";
import { keepScore } from "./scorepad.js";
import { byId } from "./scorepad-score.js";

const ASK_EVERY_MS = 3000;
const begin = /** @type {HTMLFormElement | null} */ (byId("begin"));
const addressOf = (/** @type {string} */ id) => `${begin?.dataset.own}?pad=${id}`;
// Safe both in the sheet's HTML and in the JSON inside it.
const escaped = (/** @type {string} */ text) =>
  text.replace(/[&<>"'\\]|\p{C}/gu, (each) => `&#${each.codePointAt(0)};`);

/** @param {SubmitEvent} event */
function beginPad(event) {
  event.preventDefault();
  const fields = /** @type {Record<string, string>} */ (Object.fromEntries(new FormData(begin ?? undefined)));
  const names = [0, 1, 2, 3].map((seat) => fields[`name${seat}`].trim());
  const blank = /** @type {HTMLTemplateElement} */ (document.querySelector(`[data-game="${fields.game}"]`));
  const sheet = blank.innerHTML.replace(/NAME([W-Z])HERE/g, (_all, letter) => escaped(names["WXYZ".indexOf(letter)]));
  const title = /** @type {HTMLSelectElement} */ (byId("game")).selectedOptions[0].text;
  const id = `begun${crypto.getRandomValues(new Uint32Array(3)).join("")}`;
  const begun = { sendTo: begin?.dataset.sendTo ?? "", fields };
  keepPad(id, { title, names: names.join(" · "), sheet, soFar: "", begun });
  location.assign(addressOf(id));
}

function listPads() {
  for (const [id, { names, begun }] of Object.entries(keptPads()).reverse()) {
    const href = begun ? addressOf(id) : `/scorepad/${id}/`;
    const link = Object.assign(document.createElement("a"), { href, textContent: names, className: "grow" });
    byId("kept-pads").appendChild(document.createElement("li")).append(link);
    byId("kept-pads").hidden = false;
  }
}

const inPath = location.pathname.match(/^\/scorepad\/(\w+)\/$/)?.[1];
const id = inPath ?? new URLSearchParams(location.search).get("pad") ?? "";
const kept = keptPads()[id];
if (!begin) keepScore();
else if (kept) {
  byId("pad-title").textContent = kept.title;
  byId("pad").outerHTML = kept.sheet;
  byId("pad").dataset.id = id;
  byId("so-far").innerHTML = kept.soFar;
  byId("kept-sheet").hidden = false;
  begin.remove();
  keepScore();
} else if (id && !inPath) {
  // Another page has saved it to the site, which lists it.
  location.replace("/scorepad/");
} else {
  listPads();
  begin.addEventListener("submit", beginPad);
  byId("not-kept").hidden = !inPath;
  const comeBack = () => fetch(location.pathname, { method: "HEAD" }).then(location.reload.bind(location), () => {});
  if (inPath) setInterval(comeBack, ASK_EVERY_MS);
}
