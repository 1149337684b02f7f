// Cards fly from the dealer to the four hands, a packet at a time.

import { all } from "./page.js";

const FLIGHT_MS = 260;
const WHOLE_DEAL_MS = 420;
const HANDS = ["#hand :is(button, .backs > *)", "#held1 .backs > *", "#held2 .backs > *", "#held3 .backs > *"];
let round = "";
/** @type {Set<string>} */
let dealt = new Set();

/** @param {Element} element */
function centre(element) {
  const { x, y, width, height } = element.getBoundingClientRect();
  return { x: x + width / 2, y: y + height / 2 };
}

/**
 * @param {string} name Of the round on the table.
 * @param {boolean} animate Not for the cards that a page is loaded with.
 */
export function showDeal(name, animate) {
  if (name !== round) [round, dealt] = [name, new Set()];
  const [dealer] = all(".plate.dealer");
  const still = !animate || !dealer || matchMedia("(prefers-reduced-motion: reduce)").matches;
  const flights = HANDS.flatMap((selector, place) => {
    const fresh = all(selector).filter((card, at) => {
      const key = card.dataset.card ?? `${place} ${at}`;
      return !dealt.has(key) && dealt.add(key);
    });
    if (still) return [];
    // Everything is measured before anything moves, so that the page is laid out once.
    return fresh.map((card, at) => ({ card, to: centre(card), turn: (place + at / fresh.length) / HANDS.length }));
  });
  if (!flights.length) return;
  const from = centre(dealer);
  for (const { card, to, turn } of flights) {
    const start = { transform: `translate(${from.x - to.x}px, ${from.y - to.y}px) scale(0.4)`, opacity: 0, offset: 0 };
    const timing = { duration: FLIGHT_MS, delay: turn * WHOLE_DEAL_MS, easing: "ease-out" };
    card.animate([start, { opacity: 1, offset: 0.2 }], { ...timing, fill: "backwards" });
  }
}
