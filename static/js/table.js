// The live table. The server draws it; this passes taps up and settles what comes down. It knows no rules.

import { setServerTime, signalTurn, tick } from "./attention.js";
import { witness } from "./fairness.js";
import { markHand, markSent, offerFocus } from "./hand.js";
import { connected, showTrouble } from "./socket.js";
import { clearTyped, restoreTyped, showNewTalk } from "./chat.js";

const table = document.getElementById("table");
const notice = document.getElementById("notice");
const state = () => table.querySelector("#state > *").dataset;
const SETTLING_MS = 500;
let shown, movedAt, noticeTimer, settlingTimer;

// An update must not fold away what the player has opened.
Idiomorph.defaults.callbacks.beforeAttributeUpdated = (name) => name !== "open";

function say(words) {
  const region = document.getElementById("say");
  region.append(Object.assign(document.createElement("p"), { textContent: words }));
  while (region.children.length > 4) region.firstChild.remove();
}

// New choices appear where the last tap was, so for a moment they take none.
function holdTaps() {
  table.dataset.settling = "";
  clearTimeout(settlingTimer);
  settlingTimer = setTimeout(() => {
    delete table.dataset.settling;
    offerFocus();
  }, SETTLING_MS);
}

function settle() {
  const now = state();
  const position = `${now.match} ${now.seq}`;
  const moved = position !== shown;
  const newChoices = now.phase === "calling" || (now.phase === "playing" && table.dataset.phase !== "playing");
  if (shown && moved && newChoices) holdTaps();
  shown = position;
  Object.assign(table.dataset, { phase: now.phase, seq: now.seq });
  table.toggleAttribute("data-mine", "mine" in now);
  table.toggleAttribute("data-lobby", !now.match);
  table.style.setProperty("--rest", `${now.rest}ms`);
  if (moved) {
    markSent(undefined);
    if (now.say) say(now.say);
  }
  markHand();
  offerFocus();
  signalTurn("mine" in now, moved, document.getElementById("status").textContent);
  witness(now);
  showNewTalk(say);
  tick();
}

table.addEventListener("htmx:wsAfterMessage", ({ detail: { message } }) => {
  const has = (part) => message.includes(`<div id="${part}" `);
  if (has("state") && state().now) setServerTime(Number(state().now));
  // The whole table comes again after a refusal or a reconnection, and then any move on its way is void.
  if (has("about")) {
    movedAt = undefined;
    markSent(undefined);
  }
  if (has("notice")) {
    restoreTyped();
    clearTimeout(noticeTimer);
    noticeTimer = setTimeout(() => connected() && notice.replaceChildren(), 5000);
  }
  settle();
});

table.addEventListener("htmx:wsConfigSend", (event) => {
  const { submitter, target: form } = event.detail.triggeringEvent;
  const { match, seq } = state();
  const isMove = submitter?.name === "action";
  // The extension would queue a tap made offline and send it later; and a second tap means nothing.
  if (!connected() || (isMove && movedAt === shown)) {
    event.preventDefault();
    if (!connected()) showTrouble();
    return;
  }
  const pressed = submitter?.name ? { [submitter.name]: submitter.value } : {};
  event.detail.messageBody = JSON.stringify({ ...Object.fromEntries(new FormData(form)), ...pressed, match, seq });
  clearTyped(form);
  if (isMove) {
    movedAt = shown;
    markSent(submitter.value);
  }
});

// A tap that comes before htmx has started must not submit the page.
table.addEventListener("submit", (event) => event.target.hasAttribute("ws-send") && event.preventDefault());

document.getElementById("preferences").addEventListener("change", ({ target }) => {
  document.documentElement.classList.toggle(target.name.replace("_", "-"), target.checked);
});

settle();
