// Usage: node build.mjs OUT_DIR. Writes index.html, and assets/* with their .gz twins.
import { mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { basename, join, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { gzipSync } from "node:zlib";
import { build } from "esbuild";

const root = fileURLToPath(new URL(".", import.meta.url));
const MAIN = "src/main.tsx";

// esbuild makes a chunk for each set of entries that share a file, which would cut the first load
// into dozens of requests. If every late entry imports the main one, its files stay together.
const keepMainWhole = {
  name: "keep-main-whole",
  setup({ onResolve, onLoad }) {
    const late = new Set();
    onResolve({ filter: /^\./ }, ({ kind, resolveDir, path }) => {
      if (kind === "dynamic-import") late.add(resolve(resolveDir, path));
    });
    onLoad({ filter: /\.tsx?$/ }, ({ path }) => {
      if (!late.has(path.replace(/\.tsx?$/, ""))) return;
      const main = JSON.stringify(join(root, MAIN));
      return { contents: `import ${main};${readFileSync(path, "utf8")}`, loader: "default" };
    });
  },
};

// The content security policy refuses the <style> elements and style attributes of xterm.js.
const XTERM_CHANGES = [
  [/createElement\("style"\)/g, 'createElement("adopted-style")'],
  [/\.setAttribute\("style",(`[^`]*`)\)/g, ".style.cssText=$1"],
];

const xtermThroughCssom = {
  name: "xterm-through-cssom",
  setup({ onLoad }) {
    onLoad({ filter: /\/xterm\.mjs$/ }, ({ path }) => {
      let contents = readFileSync(path, "utf8");
      for (const [pattern, replacement] of XTERM_CHANGES) {
        if (!contents.match(pattern)) throw new Error(`xterm.js no longer holds ${pattern}`);
        contents = contents.replace(pattern, replacement);
      }
      return { contents };
    });
  },
};

function bundle(entry, options) {
  return build({
    absWorkingDir: root,
    entryPoints: [entry],
    outdir: "assets",
    entryNames: "[name]-[hash]",
    chunkNames: "[name]-[hash]",
    loader: { ".svg": "file" },
    target: ["chrome123", "firefox120", "safari17.5"],
    bundle: true,
    minify: true,
    metafile: true,
    write: false,
    ...options,
  });
}

/** The scripts that must load before `path` can run, itself included. */
function staticImports(outputs, path, found = new Set()) {
  found.add(path);
  for (const { kind, path: imported } of outputs[path].imports) {
    if (kind === "import-statement" && !found.has(imported)) {
      staticImports(outputs, imported, found);
    }
  }
  return found;
}

function assetTags(outputs, main) {
  const icon = Object.keys(outputs).find((path) => path.endsWith(".svg"));
  const [, ...shared] = staticImports(outputs, main);
  return [
    `<link rel="icon" href="${icon}">`,
    `<link rel="stylesheet" href="${outputs[main].cssBundle}">`,
    `<script type="module" src="${main}"></script>`,
    ...shared.map((path) => `<link rel="modulepreload" href="${path}">`),
  ].join("\n    ");
}

if (process.argv.length !== 3) {
  console.error("Usage: node build.mjs OUT_DIR");
  process.exit(2);
}
const out = resolve(process.argv[2]);

const worker = await bundle("src/events/worker.ts");
const app = await bundle(MAIN, {
  format: "esm",
  splitting: true,
  plugins: [keepMainWhole, xtermThroughCssom],
  define: { EVENTS_WORKER_PATH: JSON.stringify(Object.keys(worker.metafile.outputs)[0]) },
});
const { outputs } = app.metafile;
const main = Object.keys(outputs).find((path) => outputs[path].entryPoint === MAIN);

rmSync(join(out, "assets"), { recursive: true, force: true });
mkdirSync(join(out, "assets"), { recursive: true });
for (const file of [...worker.outputFiles, ...app.outputFiles]) {
  const path = `assets/${basename(file.path)}`;
  // The main style sheet already holds the styles of the scripts that load later.
  if (path.endsWith(".css") && path !== outputs[main].cssBundle) continue;
  writeFileSync(join(out, path), file.contents);
  writeFileSync(join(out, `${path}.gz`), gzipSync(file.contents, { level: 9 }));
}

const page = readFileSync(join(root, "index.html"), "utf8");
writeFileSync(join(out, "index.html"), page.replace("<!-- assets -->", assetTags(outputs, main)));
