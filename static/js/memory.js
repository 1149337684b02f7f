// What this browser saw of each match, kept to check the deals against afterwards.

const KEY = "courtpiece.deals";
const MOST = 100;
let fallback = {};

function all() {
  try {
    return JSON.parse(localStorage.getItem(KEY)) ?? fallback;
  } catch {
    return fallback;
  }
}

export const recall = (match) => all()[`match-${match}`];

export function remember(match, facts) {
  const matches = { ...all(), [`match-${match}`]: { ...recall(match), ...facts } };
  fallback = Object.fromEntries(Object.entries(matches).slice(-MOST));
  try {
    localStorage.setItem(KEY, JSON.stringify(fallback));
  } catch {
    // Storage is off or full: the salt still counts, and the check will say that nothing was remembered.
  }
}
