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
