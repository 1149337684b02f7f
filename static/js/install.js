// Offers to put the site on the home screen: once, on the home page, from a second visit on.

import { store, stored } from "./stored.js";

const BETWEEN_VISITS_MS = 3600 * 1000;
const all = (/** @type {string} */ selector) => /** @type {HTMLElement[]} */ ([...document.querySelectorAll(selector)]);
// Only Safari on an iPhone or iPad has this, and there the steps must be told.
const isIphone = "standalone" in navigator && navigator.maxTouchPoints > 0;

export function offerInstalling() {
  const { count = 0, at = 0 } = stored("visits") ?? {};
  const visits = count + Number(Date.now() - at > BETWEEN_VISITS_MS);
  store("visits", { count: visits, at: Date.now() });
  const offer = document.getElementById("install-offer");
  const isDue = offer && visits > 1 && !stored("install-offered") && !matchMedia("(display-mode: standalone)").matches;

  function show() {
    for (const button of all("[data-install]")) button.hidden = !window.installPrompt;
    if (!(isDue && (isIphone || window.installPrompt))) return;
    for (const steps of all("[data-install-steps]")) steps.hidden = !isIphone;
    offer.hidden = false;
    store("install-offered", true);
  }
  addEventListener("installable", show);
  show();
  for (const button of all("[data-install], [data-install-later]")) {
    button.addEventListener("click", () => {
      if ("install" in button.dataset) window.installPrompt?.prompt();
      offer?.remove();
    });
  }
}
