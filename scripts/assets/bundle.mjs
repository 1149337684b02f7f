// Joins the files that a page always loads together into static/bundles, since on a slow line each request costs a
// round trip. With --check it writes nothing, and fails if a bundle is not what its sources give.
import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { buildSync } from "esbuild";

const STATIC = fileURLToPath(new URL("../../static", import.meta.url));
const OPTIONS = {
  bundle: true,
  minify: true,
  write: false,
  charset: "utf8",
  target: ["chrome105", "safari16", "firefox121"],
  banner: { js: "// Made by scripts/bundle.", css: "/* Made by scripts/bundle. */" },
};

// A checkout on Windows may have CRLF.
const read = (file) => readFileSync(join(STATIC, file), "utf8").replaceAll("\r\n", "\n");

function script(name) {
  return buildSync({ ...OPTIONS, format: "esm", entryPoints: [join(STATIC, "js", `${name}.js`)] }).outputFiles[0].text;
}

// static/bundles lies beside static/css, so the addresses of pictures and fonts hold as they are written.
function styles(...names) {
  const contents = names.map((name) => `@import "./${name}.css";`).join("\n");
  const stdin = { contents, loader: "css", resolveDir: join(STATIC, "css") };
  return buildSync({ ...OPTIONS, stdin, external: ["*.svg", "*.woff2"] }).outputFiles[0].text;
}

// These are not modules. They find each other through globals, so they are only put end to end.
const HTMX = ["htmx/htmx.min.js", "htmx-ext-ws/ws.min.js", "idiomorph/idiomorph-ext.min.js"];

const BUNDLES = {
  "every-page.css": styles("site", "cards", "people", "pages"),
  "whole-table.css": styles("table", "cloth", "hand", "scoreboard", "chat", "lobby"),
  "every-page.js": script("site"),
  "event.js": script("event"),
  "later.js": script("later"),
  "scorepad.js": script("scorepad-page"),
  "whole-table.js": script("table"),
  "htmx.js": HTMX.map((file) => read(`vendor/${file}`)).join("\n"),
};

mkdirSync(join(STATIC, "bundles"), { recursive: true });
for (const [name, text] of Object.entries(BUNDLES)) {
  const file = `bundles/${name}`;
  if (existsSync(join(STATIC, file)) && read(file) === text) continue;
  if (process.argv.includes("--check")) {
    console.error(`static/${file} is out of date: run scripts/bundle.`);
    process.exitCode = 1;
  } else {
    writeFileSync(join(STATIC, file), text);
  }
}
