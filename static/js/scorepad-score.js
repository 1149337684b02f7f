// Shows what the score will be once the taps that wait on this phone are sent. All of it is looked up in the table
// that the server sent with the pad.

/** @typedef {{tap: string, do: string, round?: number, was?: string, undoes?: string}} Tap */
/**
 * @typedef {object} Table
 * @property {string[]} rounds The results that the server has.
 * @property {string} first The state in which a match begins.
 * @property {Record<string, Record<string, [string, number, number]>>} steps The next state, points and next caller.
 * @property {number} target
 * @property {string[]} deals By caller.
 * @property {string[]} verdicts By team, and then for a draw.
 * @property {string[]} goals In a match of set deals, by how many have been played. Otherwise there is just one.
 */

export const byId = (/** @type {string} */ id) => /** @type {HTMLElement} */ (document.getElementById(id));
/** @returns {Table} */
const table = () => JSON.parse(byId("to-look-up").textContent ?? "");

/** Without each pair of a tap and its undo. @param {Tap[]} unsent */
const inForce = (unsent) =>
  unsent.filter((one) => !unsent.some((other) => other.undoes === one.tap || one.undoes === other.tap));

/** Every round's result. @param {Tap[]} unsent */
function roundsWith(unsent) {
  const { rounds } = table();
  for (const tap of inForce(unsent)) {
    if (tap.do === "undo" && (tap.round ?? rounds.length) === rounds.length) rounds.pop();
    else if (tap.do !== "undo" && (tap.round ?? Infinity) > rounds.length) rounds.push(tap.do);
  }
  return rounds;
}

/**
 * Which round a new tap is about; nothing if there is none to undo.
 * An undo is first for a tap that is waiting here, even if another phone has entered that round since.
 * @param {string} what @param {Tap[]} unsent
 */
export function subjectOf(what, unsent) {
  const rounds = roundsWith(unsent);
  if (what !== "undo") return { round: rounds.length + 1 };
  const own = inForce(unsent)
    .filter((tap) => tap.do !== "undo")
    .at(-1);
  if (own) return { round: own.round ?? rounds.length, was: own.do, undoes: own.tap };
  return rounds.length ? { round: rounds.length, was: rounds.at(-1) } : undefined;
}

/** @param {Tap[]} unsent */
export function showScore(unsent) {
  const { first, steps, target, deals, verdicts, goals } = table();
  const rounds = roundsWith(unsent);
  const score = [0, 0];
  const marks = [];
  let [state, points, caller] = [first, 0, 0];
  for (const result of rounds) {
    const team = Number.parseInt(result, 10);
    [state, points, caller] = steps[state][result];
    score[team] += points;
    marks.push(`<li class="${team ? "theirs" : "ours"}"><b>${points}</b></li>`);
  }
  const setDeals = goals.length - 1;
  const isOver = setDeals ? rounds.length >= setDeals : Math.max(...score) >= target;
  const winner = !isOver ? -1 : score[0] === score[1] ? 2 : Number(score[1] > score[0]);
  const all = (/** @type {string} */ selector) => [...byId("pad").querySelectorAll(selector)];
  for (const team of [0, 1]) {
    all(".score b")[team].textContent = String(score[team]);
    all(".score progress")[team].setAttribute("value", String(score[team]));
  }
  if (setDeals) all(".score > p")[0].textContent = goals[rounds.length];
  all(".won-by")[0].innerHTML = marks.join("");
  byId("next-deal").innerHTML = winner < 0 ? `<p><b>${deals[caller]}</b></p>` : `<h2>${verdicts[winner]}</h2>`;
  byId("said").textContent = byId("next-deal").textContent;
  for (const buttons of all("fieldset")) buttons.toggleAttribute("disabled", winner >= 0);
  all("#undo button")[0].toggleAttribute("disabled", !rounds.length);
}
