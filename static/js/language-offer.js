// Hardly any browser asks for Roman Urdu, so it is offered once where the browser's language or zone is Pakistan's.

import { store, stored } from "./stored.js";

const OFFERED = "roman-urdu-offered";

export function isOfferDue() {
  const zone = Intl.DateTimeFormat().resolvedOptions().timeZone;
  const suggested = zone === "Asia/Karachi" || /\bur\b|-PK/i.test(navigator.languages.join());
  const hasChosen = document.cookie.includes("django_language=") || document.documentElement.lang === "ur-Latn";
  return suggested && !hasChosen && !stored(OFFERED);
}

export async function offerRomanUrdu() {
  if (!isOfferDue() || !document.querySelector(".colophon .languages")) return;
  const response = await fetch("/language/offer/").catch(() => undefined);
  if (!response?.ok) return;
  document.body.insertAdjacentHTML("beforeend", await response.text());
  store(OFFERED, true);
  const offer = /** @type {HTMLElement} */ (document.getElementById("language-offer"));
  offer.querySelector("[type=button]")?.addEventListener("click", () => offer.remove());
}
