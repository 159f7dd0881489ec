// Bundles src/ into dist/: hashed, precompressed files, and a manifest that names the entry points.
import { existsSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { basename, parse, resolve } from "node:path";
import { brotliCompressSync, gzipSync } from "node:zlib";
import { build } from "esbuild";

const { browserslist } = JSON.parse(readFileSync("package.json"));
const outdir = process.argv[2] ?? "dist";
rmSync(outdir, { recursive: true, force: true });

const options = {
  outdir,
  bundle: true,
  minify: true,
  metafile: true,
  format: "esm",
  target: ["es2022", ...browserslist.map((browser) => browser.replace(" ", ""))],
  entryNames: "[name]-[hash]",
  loader: { ".woff2": "file" },
};
const entriesOf = ({ metafile }) => Object.entries(metafile.outputs).filter(([, output]) => output.entryPoint);

// Each worker, and each stylesheet that is fetched on demand, is bundled alone. The page is told its hashed name.
async function bundleAlone(source) {
  const [[path]] = entriesOf(await build({ ...options, entryPoints: [source] }));
  return JSON.stringify(`/static/${basename(path)}`);
}
const define = {
  PAINTER_URL: await bundleAlone("src/map/paint/painter.worker.ts"),
  TICKER_URL: await bundleAlone("src/duels/ticker.worker.ts"),
  LATER_CSS_URL: await bundleAlone("src/later-screens.css"),
  PROBLEM_BAR_CSS_URL: await bundleAlone("src/hud/problem-bar.css"),
  ROSETTES_CSS_URL: await bundleAlone("src/rosettes/rosettes.css"),
  TITLE_CSS_URL: await bundleAlone("src/title/title.css"),
  WILDS_CSS_URL: await bundleAlone("src/wilds/wilds.css"),
};
const nicknameScript = await bundleAlone("src/playtesting/nickname.ts");
const plainPageScript = await bundleAlone("src/plain-page.ts");
// esbuild makes a chunk of each set of modules that the same `import()`s reach, which would cut the first load into
// two dozen requests. Having every `import()` reach the whole of `entry`, which has run by then, keeps that in one.
const keepWhole = (entry) => ({
  name: "keep-whole",
  setup(bundler) {
    bundler.onResolve({ filter: /^\./ }, async ({ kind, path, resolveDir }) => {
      if (kind !== "dynamic-import") return;
      return { ...(await bundler.resolve(path, { kind: "import-statement", resolveDir })), suffix: "?later" };
    });
    bundler.onLoad({ filter: /\.ts$/ }, ({ path, suffix }) => {
      if (suffix)
        return { contents: `import ${JSON.stringify(resolve(entry))}; export * from ${JSON.stringify(path)}` };
    });
  },
});
const page = await build({
  ...options,
  define,
  plugins: [keepWhole("src/main.ts")],
  // As an entry, the early manager gets a chunk apart from the rest of the first load, and can run before that comes.
  entryPoints: ["src/main.ts", "src/network/early-manager.ts", "src/style.css", "src/translated.css"],
  splitting: true,
});
// So are the studio, replays and riddles, which would otherwise cut the players' first load into shared pieces.
const apart = await build({
  ...options,
  define,
  entryPoints: { studio: "src/studio/main.ts", replay: "src/replay/main.ts", riddle: "src/riddle/main.ts" },
});
// The tavern is a page of its own too. Each folder of games/ is a table, whose code and styles are fetched when sat at.
const tableStyles = {};
for (const game of existsSync("src/tavern/games") ? readdirSync("src/tavern/games") : []) {
  const styles = `src/tavern/games/${game}/table.css`;
  if (existsSync(styles)) tableStyles[game] = JSON.parse(await bundleAlone(styles));
}
const tavern = await build({
  ...options,
  define: { ...define, TABLE_CSS_URLS: JSON.stringify(tableStyles) },
  entryPoints: ["src/tavern/main.ts", "src/tavern/tavern.css"],
  splitting: true,
});

for (const name of readdirSync(outdir).filter((name) => /\.(js|css)$/.test(name))) {
  const bytes = readFileSync(`${outdir}/${name}`);
  writeFileSync(`${outdir}/${name}.gz`, gzipSync(bytes, { level: 9 }));
  writeFileSync(`${outdir}/${name}.br`, brotliCompressSync(bytes));
}

const manifest = entriesOf(page)
  .filter(([, { entryPoint }]) => !entryPoint.endsWith("?later"))
  .map(([path, { entryPoint }]) => [parse(entryPoint).base, basename(path)]);
for (const [path, { entryPoint, cssBundle }] of entriesOf(apart)) {
  const name = basename(parse(entryPoint).dir);
  manifest.push([`${name}.js`, basename(path)], [`${name}.css`, basename(cssBundle)]);
}
for (const [path, { entryPoint }] of entriesOf(tavern)) {
  if (parse(entryPoint).dir === "src/tavern") manifest.push([`tavern${parse(path).ext}`, basename(path)]);
}
// The page asks for these at once. A browser would learn of them only when the script that needs them had arrived.
function scriptsOf(source) {
  const [path, { imports }] = entriesOf(page).find(([, { entryPoint }]) => entryPoint === source);
  const chunks = imports.filter(({ kind }) => kind === "import-statement").map((chunk) => chunk.path);
  return [path, ...chunks].map((script) => basename(script));
}
// These two entries are left with nothing but imports, so the page skips them and runs their chunks, in this order.
const firstEntries = ["src/network/early-manager.ts", "src/main.ts"];
const chunks = [...new Set(firstEntries.flatMap((entry) => scriptsOf(entry).slice(1)))];
const laterScripts = scriptsOf("src/later-screens.ts?later").filter((script) => !chunks.includes(script));
// The first few share the line with the main script, which small ones hold up least.
const sizeOf = (script) => statSync(`${outdir}/${script}`).size;
laterScripts.sort((a, b) => sizeOf(a) - sizeOf(b));
manifest.push(["chunks", chunks], ["later-scripts", laterScripts]);
manifest.push(["later-screens.css", basename(JSON.parse(define.LATER_CSS_URL))]);
manifest.push(["nickname.ts", basename(JSON.parse(nicknameScript))]);
manifest.push(["plain-page.ts", basename(JSON.parse(plainPageScript))]);
writeFileSync(`${outdir}/manifest.json`, JSON.stringify(Object.fromEntries(manifest)));
