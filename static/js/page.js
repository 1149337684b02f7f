// Finding things on the table's page.

/** @param {string} selector Of something that the page always has. */
export const one = (selector) => /** @type {HTMLElement} */ (document.querySelector(selector));

/** @param {string} selector */
export const all = (selector) => /** @type {HTMLElement[]} */ ([...document.querySelectorAll(selector)]);

/** @param {string} selector */
export const buttons = (selector) => /** @type {HTMLButtonElement[]} */ (all(selector));

export const table = one("#table");

/** What the server last said of the table. */
export const state = () => one("#state > *").dataset;

/** @param {string} setting One of the player's switches, such as "confirm-taps". */
export const prefers = (setting) => document.documentElement.classList.contains(setting);
