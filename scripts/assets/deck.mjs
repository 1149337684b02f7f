// Draws the card faces: a sheet of 13 ranks by 4 suits, in two colours and in four. Ranks are set in Barlow Condensed.
import { readFileSync, writeFileSync } from "node:fs";
import opentype from "opentype.js";

const RANKS = "23456789TJQKA";
const [WIDTH, HEIGHT] = [100, 140];
// Each fills a square from -50 to 50.
const SUITS = {
  S: "M0-50C14-28 45-12 45 12C45 34 18 40 5 22C6 36 11 44 19 50H-19C-11 44-6 36-5 22C-18 40-45 34-45 12C-45-12-14-28 0-50Z",
  H: "M0 48C-14 26-47 6-47-20C-47-50-10-56 0-24C10-56 47-50 47-20C47 6 14 26 0 48Z",
  D: "M0-52Q17-23 41 0Q17 23 0 52Q-17 23-41 0Q-17-23 0-52Z",
  C: "M-13-9A22.5 22.5 0 1 1 13-9A22.5 22.5 0 1 1 4.5 20C5 35 11 44 19 50H-19C-11 44-5 35-4.5 20A22.5 22.5 0 1 1-13-9Z",
};
const INKS = {
  deck: { S: "#1d1c22", H: "#b81f28", D: "#b81f28", C: "#1d1c22" },
  "deck-four": { S: "#1d1c22", H: "#b81f28", D: "#1650c0", C: "#12722f" },
};
// Pips as [column, row], each from -1 to 1.
const sides = (...rows) => rows.flatMap((row) => [[-1, row], [1, row]]);
const middle = (...rows) => rows.map((row) => [0, row]);
const PIPS = {
  2: middle(-1, 1),
  3: middle(-1, 0, 1),
  4: sides(-1, 1),
  5: [...sides(-1, 1), ...middle(0)],
  6: sides(-1, 0, 1),
  7: [...sides(-1, 0, 1), ...middle(-0.5)],
  8: [...sides(-1, 0, 1), ...middle(-0.5, 0.5)],
  9: [...sides(-1, -1 / 3, 1 / 3, 1), ...middle(0)],
  T: [...sides(-1, -1 / 3, 1 / 3, 1), ...middle(-2 / 3, 2 / 3)],
};

const woff = readFileSync("node_modules/@fontsource/barlow-condensed/files/barlow-condensed-latin-600-normal.woff");
const font = opentype.parse(woff.buffer.slice(woff.byteOffset, woff.byteOffset + woff.length));
const round = (number) => +number.toFixed(1);

function rankPath(rank) {
  const glyphs = [...(rank === "T" ? "10" : rank)].map((char) => font.charToGlyph(char));
  const size = 48;
  const advance = (glyph) => (glyph.advanceWidth * size) / font.unitsPerEm - (glyphs.length - 1) * 1.5;
  let x = 20 - glyphs.reduce((sum, glyph) => sum + advance(glyph), 0) / 2;
  return glyphs
    .flatMap((glyph) => {
      const { commands } = glyph.getPath(x, 41, size);
      x += advance(glyph);
      return commands.map((c) => c.type + [c.x1, c.y1, c.x2, c.y2, c.x, c.y].filter((n) => n !== undefined).map(round).join(" "));
    })
    .join("");
}

const pip = (suit, x, y, size, flipped = false) =>
  `<use href="#${suit}" transform="translate(${round(x)} ${round(y)})scale(${(flipped ? -size : size) / 100})"/>`;

function face(rank, suit) {
  const index = `<use href="#r${rank}"/>${pip(suit, 20, 63, 29)}`;
  if (rank === "A") return index + pip(suit, 62, 96, 56);
  const pips = (PIPS[rank] ?? []).map(([column, row]) => pip(suit, 68 + 15 * column, 70 + 50 * row, 18, row > 0));
  return index + pips.join("");
}

const svg = (attributes, body) => `<svg xmlns="http://www.w3.org/2000/svg"${attributes}>\n${body}\n</svg>\n`;
const suits = Object.entries(SUITS);
for (const [name, inks] of Object.entries(INKS)) {
  const shapes = [...suits, ...[...RANKS].map((rank) => [`r${rank}`, rankPath(rank)])];
  const defs = `<defs>${shapes.map(([id, d]) => `<path id="${id}" d="${d}"/>`).join("")}</defs>`;
  const faces = suits.flatMap(([suit], row) =>
    [...RANKS].map(
      (rank, column) => `<g fill="${inks[suit]}" transform="translate(${column * WIDTH} ${row * HEIGHT})">${face(rank, suit)}</g>`,
    ),
  );
  const box = ` viewBox="0 0 ${13 * WIDTH} ${4 * HEIGHT}" preserveAspectRatio="none"`;
  writeFileSync(`../../static/art/${name}.svg`, svg(box, [defs, ...faces].join("\n")));
}
const symbols = suits.map(([id, d]) => `<symbol id="${id}" viewBox="-52 -52 104 104"><path d="${d}"/></symbol>`);
writeFileSync("../../static/art/suits.svg", svg("", symbols.join("\n")));
