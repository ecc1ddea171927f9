// The command line, bundled for a quick start: Node reads one CommonJS file far sooner than a graph of ES modules.

import { copyFile, writeFile } from "node:fs/promises";
import { basename } from "node:path";
import { build, type Plugin } from "esbuild";
import manifest from "../package.json" with { type: "json" };

/** These need no board, so they have a bundle without the drivers and the emulators. */
const SCRIPT_COMMANDS = ["simulate", "explain", "convert", "optimize"];

const LAUNCHER = `#!/usr/bin/env node
import { createRequire } from "node:module";
const words = process.argv.slice(2);
const isScriptCommand = ${JSON.stringify(SCRIPT_COMMANDS)}.includes(words[0]);
const bundle = isScriptCommand ? "scripts" : words.every((word) => word.startsWith("-")) ? "help" : "all";
createRequire(import.meta.url)(\`./cli/\${bundle}.cjs\`);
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

function buildBundle(name: string, commands?: string[]): Promise<unknown> {
  return build({
    entryPoints: ["host/cli/main.ts"],
    outfile: `dist/cli/${name}.cjs`,
    bundle: true,
    external: Object.keys(manifest.dependencies).filter((dependency) => dependency !== "commander"),
    platform: "node",
    // jsonc-parser's `main` is UMD, which cannot be bundled.
    mainFields: ["module", "main"],
    format: "cjs",
    target: "node20",
    // Names stay and lines are short, so that a stack can be read.
    minifyWhitespace: true,
    minifySyntax: true,
    lineLimit: 200,
    // `import()` would start the ES module loader for each dependency.
    supported: { "dynamic-import": false },
    define: { "import.meta.url": "bundleUrl" },
    banner: { js: '"use strict";const bundleUrl=require("node:url").pathToFileURL(__filename).href;' },
    plugins: [lazyChildProcess, ...(commands ? [onlyCommands(commands)] : [])],
  });
}

export async function buildCli(): Promise<void> {
  await Promise.all([buildBundle("help", []), buildBundle("scripts", SCRIPT_COMMANDS), buildBundle("all")]);
  await copyFile("node_modules/commander/LICENSE", "dist/cli/commander.LICENSE");
  await writeFile("dist/cli.js", LAUNCHER, { mode: 0o755 });
}
