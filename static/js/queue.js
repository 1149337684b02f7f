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
function stayAwake() {
  if (!document.hidden) navigator.wakeLock?.request("screen").catch(() => {});
}
document.addEventListener("visibilitychange", stayAwake);
stayAwake();
