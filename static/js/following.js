// Taking a tournament's player to their table, once. After that they may leave it, and are not fetched back.

import { store, stored } from "./stored.js";

const LAST_TABLE = "last-table";
let isLeaving = false;

export function isTyping() {
  const field = /** @type {HTMLInputElement | null} */ (document.querySelector("input:focus, textarea:focus"));
  return Boolean(field && field.value !== field.defaultValue);
}

export const noteTable = () => store(LAST_TABLE, location.pathname);

/** Says whether the page is leaving. @param {string | null} [path] By default, that of the page's own link. */
export function goToTable(path = document.querySelector("a[data-go]")?.getAttribute("href")) {
  const goes = Boolean(path) && !document.hidden && !isTyping() && stored(LAST_TABLE) !== path;
  if (goes && !isLeaving) location.assign(path ?? "");
  isLeaving ||= goes;
  return isLeaving;
}
addEventListener("pageshow", () => {
  isLeaving = false;
});
