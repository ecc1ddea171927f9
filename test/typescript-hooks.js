// Lets Node import TypeScript. tsx would wrap each named function in a helper, which a page that is sent one lacks.

import { readFile } from "node:fs/promises";
import { register } from "node:module";
import { isMainThread } from "node:worker_threads";
import { transform } from "esbuild";

// Node loads this file again in the thread where hooks run.
if (isMainThread) register(import.meta.url);

export async function load(url, context, nextLoad) {
  const file = new URL(url);
  if (!file.pathname.endsWith(".ts")) return nextLoad(url, context);

  const options = { loader: "ts", target: "node20.19", sourcemap: "inline", sourcesContent: false, sourcefile: url };
  const { code } = await transform(await readFile(file, "utf8"), options);
  return { format: "module", source: code, shortCircuit: true };
}
