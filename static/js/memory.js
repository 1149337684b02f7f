// What this browser saw of each match, kept to check the deals against afterwards.

const KEY = "courtpiece.deals";
const MOST = 100;
/** @typedef {{commitment: string, salt?: string, seat?: number, hands: Record<string, {seat: number, cards: string}>}} Seen */
/** @type {Record<string, Seen>} */
let fallback = {};

/** @returns {Record<string, Seen>} */
function remembered() {
  try {
    return JSON.parse(localStorage.getItem(KEY) ?? "null") ?? fallback;
  } catch {
    return fallback;
  }
}

/** @param {string} match */
export const recall = (match) => remembered()[`match-${match}`];

/**
 * @param {string} match
 * @param {Partial<Seen>} facts
 */
export function remember(match, facts) {
  const matches = { ...remembered(), [`match-${match}`]: { ...recall(match), ...facts } };
  fallback = Object.fromEntries(Object.entries(matches).slice(-MOST));
  try {
    localStorage.setItem(KEY, JSON.stringify(fallback));
  } catch {
    // Storage is off or full: the salt still counts, and the check will say that nothing was remembered.
  }
}
