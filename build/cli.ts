// The command line, bundled for a quick start.

import { readFile, writeFile } from "node:fs/promises";
import { basename } from "node:path";
import { setFlagsFromString } from "node:v8";
import { Script } from "node:vm";
import type { Metafile, Plugin } from "esbuild";
import { buildOneFile } from "./one-file.ts";

/** These need no board, so they have a bundle without the drivers and the emulators. */
const SCRIPT_COMMANDS = ["simulate", "explain", "convert", "optimize"];

const WRAPPER = ["(function (require, __filename) {", "\n})"];

const LAUNCHER = `#!/usr/bin/env node
import { createRequire } from "node:module";
const words = process.argv.slice(2);
const isScriptCommand = ${JSON.stringify(SCRIPT_COMMANDS)}.includes(words[0]);
const bundle = isScriptCommand ? "scripts" : words.every((word) => word.startsWith("-")) ? "help" : "all";
const require = createRequire(import.meta.url);
const { existsSync, readFileSync } = require("node:fs");
const filename = require.resolve("./cli/" + bundle + ".cjs");
const cache = [filename, process.version, process.platform, process.arch].join(".");
const cachedData = existsSync(cache) ? readFileSync(cache) : undefined;
const source = ${JSON.stringify(WRAPPER[0])} + readFileSync(filename, "utf8") + ${JSON.stringify(WRAPPER[1])};
new (require("node:vm").Script)(source, { filename, cachedData }).runInThisContext()(require, filename);
`;

function onlyCommands(names: string[]): Plugin {
  return {
    name: "only-commands",
    setup: (bundler) =>
      bundler.onResolve({ filter: /^\.\/commands\// }, ({ path }) => ({
        external: names.includes(basename(path, ".ts")) ? undefined : true,
      })),
  };
}

/** commander loads this slow module at once, for a kind of subcommand that we do not have. */
const lazyChildProcess: Plugin = {
  name: "lazy-child-process",
  setup(bundler): void {
    bundler.onResolve({ filter: /^node:child_process$/ }, ({ path, importer }) =>
      importer.includes("commander") ? { path, namespace: "lazy" } : undefined,
    );
    bundler.onLoad({ filter: /./, namespace: "lazy" }, ({ path }) => ({
      contents: `exports.spawn = (...given) => require("${path}").spawn(...given);`,
    }));
  },
};

/** V8's bytecode for a bundle, which spares the parse. It suits only the Node that made it; any other reads the source. */
async function writeCodeCache(filename: string): Promise<void> {
  const source = WRAPPER[0] + (await readFile(filename, "utf8")) + WRAPPER[1];
  setFlagsFromString("--no-lazy");
  const script = new Script(source, { filename });
  // V8 rejects a cache that was saved under other flags.
  setFlagsFromString("--lazy");
  await writeFile([filename, process.version, process.platform, process.arch].join("."), script.createCachedData());
}

async function buildBundle(name: string, commands?: string[]): Promise<Metafile> {
  const outfile = `dist/cli/${name}.cjs`;
  const plugins = [lazyChildProcess, ...(commands ? [onlyCommands(commands)] : [])];
  const metafile = await buildOneFile("host/cli/main.ts", outfile, plugins);
  await writeCodeCache(outfile);
  return metafile;
}

/** What each of a search's threads loads, for the library too. */
function buildSearchWorker(): Promise<Metafile> {
  return buildOneFile("host/node/search-worker.ts", "dist/search-worker.cjs");
}

export async function buildCli(): Promise<Metafile[]> {
  const bundles = await Promise.all([
    buildBundle("help", []),
    buildBundle("scripts", SCRIPT_COMMANDS),
    buildBundle("all"),
    buildSearchWorker(),
  ]);
  await writeFile("dist/cli.js", LAUNCHER, { mode: 0o755 });
  return bundles;
}
