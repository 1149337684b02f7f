// Taking a tournament's player to their table, once. After that they may leave it, and are not fetched back.

import { store, stored } from "./stored.js";

const LAST_TABLE = "last-table";

export function isTyping() {
  const field = /** @type {HTMLInputElement | null} */ (document.querySelector("input:focus, textarea:focus"));
  return Boolean(field && field.value !== field.defaultValue);
}

export const noteTable = () => store(LAST_TABLE, location.pathname);

export function goToTable() {
  const link = /** @type {HTMLAnchorElement | null} */ (document.querySelector("a[data-go]"));
  if (link && !document.hidden && !isTyping() && stored(LAST_TABLE) !== link.pathname) location.assign(link.href);
}
