// Copies third-party files from their npm packages into static/vendor, each with its licence.
import { copyFileSync, mkdirSync, readFileSync, readdirSync, writeFileSync } from "node:fs";
import { basename } from "node:path";
import { buildSync } from "esbuild";
import opentype from "opentype.js";
import { createElement } from "react";
import { renderToStaticMarkup } from "react-dom/server";
import subsetFont from "subset-font";

const ICONS = `arrow-left ban bot calendar-days check chevron-left chevron-right chevrons-left chevrons-right coffee copy crown
  download ellipsis eye flag globe graduation-cap history languages lightbulb lock log-out menu message-circle notebook-pen
  pause play printer puzzle qr-code rotate-ccw send settings share-2 shield-check skip-back skip-forward sliders-horizontal trophy user users wifi-off x`.split(/\s+/);

function vendor(folder, name, ...files) {
  const from = `node_modules/${name}`;
  const to = `../../${folder}`;
  mkdirSync(to, { recursive: true });
  const licence = readdirSync(from).find((file) => /^(licen[cs]e|ofl)(\.|$)/i.test(file));
  copyFileSync(`${from}/${licence}`, `${to}/LICENSE`);
  for (const file of files) copyFileSync(`${from}/${file}`, `${to}/${basename(file)}`);
  return to;
}

vendor("static/vendor/htmx", "htmx.org", "dist/htmx.min.js");
vendor("static/vendor/htmx-ext-ws", "htmx-ext-ws", "dist/ws.min.js");
vendor("static/vendor/idiomorph", "idiomorph", "dist/idiomorph-ext.min.js");
vendor("static/vendor/js-sha256", "js-sha256", "build/sha256.min.mjs");

// A first visit fetches only plain English in the weights that are used. The whole fonts wait for an accented name.
const ASCII = String.fromCharCode(...Array.from({ length: 95 }, (_, at) => 32 + at));
const ENGLISH = `${ASCII}\u00a0·–—‘’“”…−`;
const WEIGHTS = { variationAxes: { wght: { min: 400, max: 700 } } };
async function subset(from, to, text, options) {
  writeFileSync(to, await subsetFont(readFileSync(from), text, { targetFormat: "woff2", ...options }));
}
const atkinsonFile = "atkinson-hyperlegible-next-latin-wght-normal.woff2";
const atkinson = vendor("static/vendor/atkinson", "@fontsource-variable/atkinson-hyperlegible-next", `files/${atkinsonFile}`);
await subset(`${atkinson}/${atkinsonFile}`, `${atkinson}/english.woff2`, ENGLISH.replace(/\d/g, ""), WEIGHTS);
const barlowFile = "barlow-condensed-latin-600-normal.woff2";
const barlow = vendor("static/vendor/barlow", "@fontsource/barlow-condensed", `files/${barlowFile}`);
await subset(`${barlow}/${barlowFile}`, `${barlow}/english.woff2`, ENGLISH, { noHinting: true });
// Atkinson's zero has a slash.
const figtree = vendor("static/vendor/figtree", "@fontsource-variable/figtree");
const figtreeFile = "node_modules/@fontsource-variable/figtree/files/figtree-latin-wght-normal.woff2";
await subset(figtreeFile, `${figtree}/digits.woff2`, "0123456789", WEIGHTS);
vendor("static/vendor/nastaliq", "@fontsource/noto-nastaliq-urdu", "files/noto-nastaliq-urdu-arabic-400-normal.woff2");
const devanagariFile = "noto-sans-devanagari-devanagari-400-normal.woff2";
const devanagari = vendor("static/vendor/devanagari", "@fontsource/noto-sans-devanagari", `files/${devanagariFile}`);
await subset(`${devanagari}/${devanagariFile}`, `${devanagari}/language-name.woff2`, "हिन्दी");
const vazirmatn = vendor("static/vendor/vazirmatn", "vazirmatn");
const PERSIAN = "ءآأؤإئابةتثجحخدذرزسشصضطظعغـفقكلمنهوىيپچژکگیۀًٌٍَُِّْٔ،؛؟٪٫٬۰۱۲۳۴۵۶۷۸۹\u200c\u200d";
await subset("node_modules/vazirmatn/fonts/webfonts/Vazirmatn[wght].woff2", `${vazirmatn}/persian.woff2`, PERSIAN, WEIGHTS);
// This cut of the font draws 0 to 9 as Persian's digits.
for (const weight of ["Regular", "Bold"]) {
  const file = `node_modules/vazirmatn/misc/Farsi-Digits/fonts/webfonts/Vazirmatn-FD-${weight}.woff2`;
  await subset(file, `${vazirmatn}/digits-${weight.toLowerCase()}.woff2`, "0123456789");
}
// A font of one sign, which draws the raised dot as a dash: see static/css/scripts.css.
const dash = new opentype.Path();
dash.moveTo(40, 250);
for (const [x, y] of [[340, 250], [340, 310], [40, 310]]) dash.lineTo(x, y);
dash.close();
const glyphs = [{ name: ".notdef", path: new opentype.Path() }, { name: "periodcentered", unicode: 0xb7, path: dash }];
const dashFont = new opentype.Font({
  ...{ familyName: "Dash", styleName: "Regular", unitsPerEm: 1000, ascender: 800, descender: -200 },
  glyphs: glyphs.map((glyph) => new opentype.Glyph({ ...glyph, advanceWidth: 380 })),
});
writeFileSync("../../static/art/dash.woff2", await subsetFont(Buffer.from(dashFont.toArrayBuffer()), "·", { targetFormat: "woff2" }));
vendor("tests/vendor/axe-core", "axe-core", "axe.min.js");

const symbols = ICONS.map((name) => {
  const svg = readFileSync(`node_modules/lucide-static/icons/${name}.svg`, "utf8");
  const shapes = svg.match(/<svg[^>]*>([^]*)<\/svg>/)[1].replace(/\s*\n\s*/g, "");
  return `<symbol id="${name}" viewBox="0 0 24 24">${shapes}</symbol>`;
});
const lucide = vendor("static/vendor/lucide", "lucide-static");
writeFileSync(`${lucide}/icons.svg`, `<svg xmlns="http://www.w3.org/2000/svg">\n${symbols.join("\n")}\n</svg>\n`);

// The court figures come as React components of whole cards. Keep the figure alone, in our own colours.
const figures = vendor("static/vendor/figures", "@letele/playing-cards");
const outfile = "node_modules/.figures.mjs";
buildSync({ entryPoints: ["@letele/playing-cards"], bundle: true, format: "esm", external: ["react"], outfile });
const cards = await import(`./${outfile}`);
for (const suit of "SHDC") {
  for (const rank of "JQK") {
    const card = renderToStaticMarkup(createElement(cards[suit + rank.toLowerCase()]));
    const defs = card.match(/<defs>.*<\/defs>/)[0];
    const layers = card.slice(card.indexOf("</defs>")).match(/<use [^>]*width="164.8"[^>]*><\/use>/g).join("");
    const svg = `<svg xmlns="http://www.w3.org/2000/svg" viewBox="-82.4 -130.4 164.8 260.8">${defs}${layers}</svg>\n`;
    const ours = svg.replaceAll("xlink:", "").replaceAll("#44F", "#27346f").replaceAll('"red"', '"#b3282d"');
    writeFileSync(`${figures}/${rank}${suit}.svg`, ours.replaceAll("#FC4", "#edbd57"));
  }
}
