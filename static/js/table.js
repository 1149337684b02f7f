// The live table. The server draws it; this passes taps up and settles what comes down. It knows no rules.

import { celebrate, setServerTime, signalTurn, tick } from "./attention.js";
import { stayAwake } from "./awake.js";
import { clearTyped, restoreTyped, showNewTalk } from "./chat.js";
import { settleChosen } from "./chosen.js";
import { showDeal } from "./dealing.js";
import { witness } from "./fairness.js";
import { goToTable, isTyping, noteTable } from "./following.js";
import { beginTurn, noteMove } from "./forced.js";
import { markHand, markSent, offerFocus } from "./hand.js";
import { one, state, table } from "./page.js";
import { connected, showTrouble } from "./socket.js";
import { clearNoticeSoon, say } from "./telling.js";

const SETTLING_MS = 500;
const RECENT_TAP_MS = 2000;
const FRIENDS_MS = 10000;
const RESULT_MS = 8000;
let shown = "";
let movedAt = "";
let settlingTimer = 0;
// To begin with, the tap that opened this page. A second half of that tap would have come within a second.
let tappedAt = 1000 - RECENT_TAP_MS;
for (const tap of ["pointerdown", "keydown"]) {
  addEventListener(tap, () => {
    tappedAt = performance.now();
  });
}

// An update must not fold away what the player has opened.
Idiomorph.defaults.callbacks.beforeAttributeUpdated = (name) => name !== "open";

// New choices appear where the last tap was, so for a moment they take none.
function holdTaps() {
  if (performance.now() - tappedAt > RECENT_TAP_MS) return;
  table.dataset.settling = "";
  clearTimeout(settlingTimer);
  settlingTimer = setTimeout(() => {
    delete table.dataset.settling;
    offerFocus();
  }, SETTLING_MS);
}

// Only a desktop has room for the rounds so far.
function fetchRounds() {
  if (one(".so-far").offsetParent) htmx.trigger(one(".so-far"), "scored");
}

// A tournament's table leads on to the standings, unless the player is busy here.
function goOnward() {
  const link = /** @type {HTMLAnchorElement | null} */ (table.querySelector("[data-onward]"));
  if (!link || isTyping() || document.querySelector("dialog[open]") || goToTable(null)) return;
  // With no connection the browser would show its own error page, from which nobody is called to the next round.
  if (connected()) location.assign(link.href);
  else document.body.addEventListener("connected", goOnward, { once: true });
}

function settle() {
  const now = state();
  const position = `${now.match} ${now.seq}`;
  const moved = position !== shown;
  const newPhase = Boolean(shown) && now.phase !== table.dataset.phase;
  const isAsked = now.phase === "calling" || one("#calls").childElementCount > 0;
  if (shown && moved && (isAsked || (now.phase === "playing" && newPhase))) holdTaps();
  Object.assign(table.dataset, { phase: now.phase, seq: now.seq });
  table.toggleAttribute("data-mine", "mine" in now);
  table.toggleAttribute("data-quiet", "quiet" in now);
  table.toggleAttribute("data-lobby", !now.match);
  table.style.setProperty("--rest", `${now.rest}ms`);
  if (moved) {
    markSent("");
    stayAwake();
    showDeal(`${now.match} ${now.round}`, Boolean(shown));
    const words = [now.say, "news" in now && one("#news").textContent, "mine" in now && one("#status").textContent];
    if (words.some(Boolean)) say(words.filter(Boolean).join(" "));
    if (one("#playout").textContent) say(one("#playout").textContent ?? "");
  }
  if (newPhase && table.querySelector(".event")) celebrate(Number(now.rest) * 1.5);
  if (newPhase && now.phase !== "calling" && now.phase !== "playing") fetchRounds();
  if (newPhase && now.phase === "match-over") setTimeout(goOnward, RESULT_MS);
  shown = position;
  markHand();
  if (settleChosen()) holdTaps();
  offerFocus();
  beginTurn("mine" in now ? position : "");
  signalTurn("mine" in now, moved, one("#status").textContent ?? "");
  witness(now);
  showNewTalk(say);
  tick();
}

table.addEventListener("htmx:wsAfterMessage", ({ detail: { message } }) => {
  const has = (/** @type {string} */ part) => message.includes(`<div id="${part}" `);
  if (has("state") && state().now) setServerTime(Number(state().now));
  // The whole table comes again after a refusal or a reconnection, and then any move on its way is void.
  if (has("about")) {
    movedAt = "";
    markSent("");
  }
  if (has("notice")) {
    restoreTyped();
    clearNoticeSoon();
  }
  if (has("word")) goToTable();
  settle();
});

table.addEventListener("htmx:wsConfigSend", (event) => {
  const form = /** @type {HTMLFormElement} */ (event.detail.triggeringEvent.target);
  const button = /** @type {HTMLButtonElement | null} */ (event.detail.triggeringEvent.submitter);
  const { match, seq } = state();
  const isMove = button?.name === "action" || button?.value === "claim";
  // The extension would queue a tap made offline and send it later; and a second tap means nothing.
  if (!connected() || (isMove && movedAt === shown)) {
    event.preventDefault();
    if (!connected()) showTrouble();
    return;
  }
  const pressed = button?.name ? { [button.name]: button.value } : {};
  event.detail.messageBody = JSON.stringify({ ...Object.fromEntries(new FormData(form)), ...pressed, match, seq });
  clearTyped(form);
  if (isMove) {
    movedAt = shown;
    markSent(button.value);
    noteMove();
  }
});

// A tap that comes before htmx has started must not submit the page.
table.addEventListener("submit", (event) => {
  if (/** @type {Element} */ (event.target).hasAttribute("ws-send")) event.preventDefault();
});

one("#preferences").addEventListener("change", ({ target }) => {
  const { type, name, checked } = /** @type {HTMLInputElement} */ (target);
  if (type === "checkbox") document.documentElement.classList.toggle(name.replace("_", "-"), checked);
});

// The host of a lobby sees which friends are about, and who has answered.
function fetchFriends() {
  const friends = table.querySelector(".lobby .friends-here");
  if (friends && !document.hidden && table.hasAttribute("data-lobby")) htmx.trigger(friends, "in-lobby");
}
document.body.addEventListener("connected", fetchFriends);
setInterval(() => table.querySelector(".lobby .friends-here > form:not(:focus-within)") && fetchFriends(), FRIENDS_MS);

document.body.addEventListener("connected", () => Number(state().round) && fetchRounds());

noteTable();
settle();
