// A program as one CommonJS file, which Node reads far sooner than a graph of ES modules. Asked for that, esbuild makes
// every name behind an `import()` a variable, which V8 cannot fold. So it splits the program into chunks, and each
// becomes a function that runs when first needed, and keeps its constants.

import { mkdir, writeFile } from "node:fs/promises";
import { basename, dirname } from "node:path";
import { type BuildOptions, build, type Metafile, type Plugin, transform } from "esbuild";
import manifest from "../package.json" with { type: "json" };
import { CHUNK_EXPORT, CHUNK_IMPORT, namesIn, withConstants } from "./constants.ts";

/** ES modules for Node, split at each `import()`. The library is built with these too. */
export const NODE_CHUNKS = {
  bundle: true,
  splitting: true,
  external: Object.keys(manifest.dependencies),
  platform: "node",
  // jsonc-parser's `main` is UMD, which cannot be bundled.
  mainFields: ["module", "main"],
  format: "esm",
  target: "node20",
  metafile: true,
} satisfies BuildOptions;

const ENTRY = "entry";

const linked = (chunks: string[]): string => `"use strict";
const bundleUrl = require("node:url").pathToFileURL(__filename).href;
const chunks = {${chunks.join(",\n")}};
const loaded = {};
const loadChunk = (name) => (loaded[name] ??= chunks[name]());
loadChunk("./${ENTRY}.js");
`;

const fields = (pairs: string[][]): string => `{ ${pairs.map((pair) => pair.join(": ")).join(", ")} }`;

async function asFunction(chunk: string): Promise<string> {
  const body = (await withConstants(chunk))
    .replace(CHUNK_IMPORT, (_, list, from) => `const ${fields(namesIn(list))} = loadChunk(${from});`)
    .replace(/^import ("\.\/.*");$/gm, "loadChunk($1);")
    .replace(/\bimport\(("\.\/[^"/]*\.js")\)/g, "Promise.resolve($1).then(loadChunk)")
    .replace(CHUNK_EXPORT, (_, list) => `exported = ${fields(namesIn(list).map((pair) => pair.reverse()))};`);
  const { code } = await transform(body, {
    format: "cjs",
    platform: "node",
    target: "node20",
    // Names stay and lines are short, so that a stack can be read.
    minifyWhitespace: true,
    minifySyntax: true,
    lineLimit: 200,
    // `import()` would start the ES module loader for each dependency.
    supported: { "dynamic-import": false },
  });
  return `() {let exported = {};${code}return exported}`;
}

export async function buildOneFile(entry: string, outfile: string, plugins: Plugin[] = []): Promise<Metafile> {
  const { outputFiles, metafile } = await build({
    ...NODE_CHUNKS,
    entryPoints: { [ENTRY]: entry },
    outdir: "dist",
    write: false,
    define: { "import.meta.url": "bundleUrl" },
    plugins,
  });
  const chunks = outputFiles.map(async ({ path, text }) => `"./${basename(path)}"${await asFunction(text)}`);
  await mkdir(dirname(outfile), { recursive: true });
  await writeFile(outfile, linked(await Promise.all(chunks)));
  return metafile;
}
