// Drawing parts of a page again, from the same address.

import { pageOf } from "./requests.js";

/** @param {string} address */
export async function fetchPage(address) {
  const response = await fetch(address).catch(() => undefined);
  return response?.ok ? pageOf(response) : undefined;
}

/** @param {Element} part */
function isInUse(part) {
  const typedIn = (/** @type {HTMLInputElement} */ input) => input.value !== input.defaultValue;
  return part.matches(":focus-within, :active, :has([open])") || [...part.querySelectorAll("input")].some(typedIn);
}

/** A part that is in use is left alone. Says whether every part was drawn. @param {string} selector */
export async function refill(selector) {
  const parts = [...document.querySelectorAll(selector)];
  const page = parts.length ? await fetchPage(location.pathname + location.search) : undefined;
  const drawn = parts.filter((part) => {
    const fresh = page?.getElementById(part.id);
    if (!fresh || isInUse(part)) return false;
    part.replaceChildren(...fresh.childNodes);
    return true;
  });
  document.dispatchEvent(new Event("refilled"));
  return drawn.length === parts.length;
}
