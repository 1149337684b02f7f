// Notes who is in this browser, and fetches later.js once the page is usable.

import { isOfferDue } from "./language-offer.js";
import { KEPT_PADS, store, stored } from "./stored.js";

const NO_HURRY_MS = 5000;
// An offline copy does not say who is here.
const { user, later = "" } = document.documentElement.dataset;

// Phones are shared, so what was kept for one person goes when they sign out.
if (user !== undefined) {
  if (stored("user") && stored("user") !== user) store(KEPT_PADS, null);
  store("user", user);
}

// It may come before later.js does. The browser's own banner would not be quiet.
addEventListener("beforeinstallprompt", (event) => {
  event.preventDefault();
  window.installPrompt = /** @type {InstallPrompt} */ (event);
  dispatchEvent(new Event("installable"));
});

const isWantedNow = (user && document.getElementById("notices")) || isOfferDue();
// The network may have gone meanwhile.
const fetchLater = () => import(later).catch(() => {});
if (user !== undefined) addEventListener("load", () => setTimeout(fetchLater, isWantedNow ? 0 : NO_HURRY_MS));
