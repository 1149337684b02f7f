// "Check these deals": recomputes every shuffle of a record here, with no help from the server.

// A library, because crypto.subtle does not exist on plain HTTP.
import { sha256 } from "../vendor/js-sha256/sha256.min.mjs";
import { recall } from "./memory.js";

const DECK = [..."SHDC"].flatMap((suit) => [..."23456789TJQKA"].map((rank) => rank + suit));
const bytes = (hex) => hex.match(/../g).map((pair) => parseInt(pair, 16));
const sorted = (cards) => [...cards].sort().join(" ");

function shuffled({ secret, salts }, number) {
  const key = bytes(secret);
  const keyed = DECK.map((card) => sha256.hmac.hex(key, ["courtpiece-v1", ...salts, number, card].join("|")) + card);
  return keyed.sort().map((entry) => entry.slice(-2));
}

function handFrom(deck, place) {
  const packet = (start, size) => deck.slice(start + size * place, start + size * (place + 1));
  return [...packet(0, 5), ...packet(20, 4), ...packet(36, 4)];
}

function decksFollow(record) {
  if (record.shuffle.shared) {
    const follows = (deck, number) => deck === shuffled(record.shuffle, number).join(" ");
    return record.rounds.every(({ decks }, deal) => decks.every((deck, redeal) => follows(deck, 2 * deal + redeal)));
  }
  const dealt = [...(record.toss ?? []), ...record.rounds.flatMap(({ decks }) => decks.map((deck) => deck.split(" ")))];
  const tosses = record.toss?.length ?? 0;
  return dealt.every((cards, n) => cards.join() === shuffled(record.shuffle, n).slice(0, n < tosses ? 4 : 52).join());
}

function handsFollow(record, hands) {
  return Object.entries(hands).every(([number, { seat, cards }]) => {
    const round = record.rounds[number - 1];
    if (!round) return false;
    // An unfinished round does not name its caller.
    const places = round.result ? [(seat - round.result.caller + 4) % 4] : [0, 1, 2, 3];
    return places.some((place) => sorted(handFrom(round.decks.at(-1).split(" "), place)) === sorted(cards.split(" ")));
  });
}

// Each finding is "pass", "fail" or "unknown".
function findings(record, seen) {
  const verdict = (holds) => (holds ? "pass" : "fail");
  const { commitment, secret, salts } = record.shuffle;
  // An empty salt is the stated result of answering too late; any other must be ours.
  const saltUsed = seen?.salt && salts[seen.seat] !== "";
  return {
    secret: verdict(sha256.hex(bytes(secret)) === commitment),
    decks: verdict(decksFollow(record)),
    commitment: seen ? verdict(seen.commitment === commitment) : "unknown",
    salt: saltUsed ? verdict(salts[seen.seat] === seen.salt) : "unknown",
    hands: seen && Object.keys(seen.hands).length ? verdict(handsFollow(record, seen.hands)) : "unknown",
  };
}

async function findingsAt({ dataset }) {
  const record = await fetch(dataset.record).then((response) => response.json());
  try {
    return findings(record, recall(dataset.match));
  } catch {
    return { secret: "fail", decks: "fail" };
  }
}

// No browser's salt goes into the daily deals or a tournament's shared deals. Their panels list their records.
async function findingsOfAll(panel) {
  const deals = await Promise.all([...panel.querySelectorAll("[data-record]")].map(findingsAt));
  const overall = (name) => ["fail", "pass"].find((result) => deals.some((found) => found[name] === result)) ?? "unknown";
  return Object.fromEntries(["secret", "decks", "commitment", "hands"].map((name) => [name, overall(name)]));
}

async function check(panel) {
  const found = await (panel.dataset.record ? findingsAt(panel) : findingsOfAll(panel));
  const results = Object.values(found);
  return { ...found, verdict: results.includes("fail") ? "fail" : results.includes("unknown") ? "unknown" : "pass" };
}

const panel = document.getElementById("check");
async function run() {
  const found = await check(panel).catch(() => ({ verdict: "unreachable" }));
  for (const line of panel.querySelectorAll("[data-finding]")) {
    const [name, result] = line.dataset.finding.split(" ");
    line.hidden = found[name] !== result;
  }
  panel.dataset.verdict = found.verdict;
}
const button = panel.querySelector("button");
button.addEventListener("click", run);
button.disabled = false;
if (location.hash === "#check") run();
