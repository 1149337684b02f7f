// A table that has been found must be confirmed in seconds, so call the player back to the tab.

import { signalTurn } from "./attention.js";

let called = false;
function call() {
  const ready = document.getElementById("confirm") && document.querySelector("[data-attention]");
  signalTurn(Boolean(ready), !called, ready?.textContent);
  called = Boolean(ready);
}
document.addEventListener("htmx:afterSettle", call);
call();

// A phone that dims and locks would stop asking for news. The lock is lost whenever the tab is hidden.
// Safari grants a page's first lock only during a tap, so after a refusal the page shows a button to tap.
const askAgain = document.getElementById("stay-awake");
function stayAwake() {
  if (document.hidden) return;
  navigator.wakeLock?.request("screen").then(
    () => (askAgain.hidden = true),
    () => (askAgain.hidden = false),
  );
}
askAgain.addEventListener("click", stayAwake);
document.addEventListener("visibilitychange", stayAwake);
stayAwake();
