// The studio as one page: its script, styles, workers, examples and licences.

import { createHash } from "node:crypto";
import { mkdir, readdir, readFile, writeFile } from "node:fs/promises";
import { basename, join } from "node:path";
import { build, type Plugin } from "esbuild";
import { licencesOf } from "./licences.ts";

const WORKER_ENDING = ".worker.ts";

async function filesIn(folder: string): Promise<string[]> {
  const entries = await readdir(folder, { recursive: true, withFileTypes: true });
  return entries.flatMap((entry) => (entry.isFile() ? join(entry.parentPath, entry.name) : [])).sort();
}

async function examples(): Promise<Record<string, string>> {
  const read = async (file: string): Promise<string[]> => [file.replaceAll("\\", "/"), await readFile(file, "utf8")];
  return Object.fromEntries(await Promise.all((await filesIn("examples")).map(read)));
}

/** The browser parses none of it until the page asks. */
const dataBlock = (id: string, value: unknown): string =>
  `<script type="application/json" id="${id}">${JSON.stringify(value).replaceAll("<", "\\u003c")}</script>`;

/** A worker has no files, so its virtual board gets the compiled bundles from its own code. */
function inlineBundles(firmware: Promise<unknown>): Plugin {
  const contents = async (): Promise<string> => {
    await firmware;
    const read = async (file: string): Promise<string[]> => [basename(file, ".js"), await readFile(file, "latin1")];
    const files = (await filesIn("dist/firmware")).filter((file) => file.endsWith(".js"));
    return `import { latin1fromString } from "@exodus/bytes/single-byte.js";
      const bundles = ${JSON.stringify(Object.fromEntries(await Promise.all(files.map(read))))};
      export const readBundle = (name) => latin1fromString(bundles[name]);`;
  };
  return {
    name: "inline bundles",
    setup: ({ onLoad }) => onLoad({ filter: /flash[\\/]bundles\.ts$/ }, async () => ({ contents: await contents() })),
  };
}

export async function buildStudio(firmware: Promise<unknown>): Promise<void> {
  const workers = (await filesIn("host/web")).filter((file) => file.endsWith(WORKER_ENDING));
  const workerId = (file: string): string => `worker-${basename(file, WORKER_ENDING)}`;
  const { outputFiles, metafile } = await build({
    entryPoints: [
      { in: "host/web/studio/main.tsx", out: "page" },
      ...workers.map((file) => ({ in: file, out: workerId(file) })),
    ],
    outdir: "dist",
    write: false,
    metafile: true,
    plugins: [inlineBundles(firmware)],
    bundle: true,
    minify: true,
    legalComments: "none",
    format: "iife",
    target: ["chrome117", "firefox121", "safari16.4"],
  });
  const output = (name: string): string => outputFiles.find(({ path }) => basename(path) === name)?.text ?? "";
  const script = output("page.js");
  const policy = [
    "default-src 'none'",
    // The virtual board, in its worker, runs the firmware with `eval`.
    `script-src 'unsafe-eval' 'sha256-${createHash("sha256").update(script).digest("base64")}'`,
    "worker-src blob:",
    "style-src 'unsafe-inline'",
    "img-src data:",
    "form-action 'none'",
    "base-uri 'none'",
  ];
  const page = `<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="${policy.join("; ")}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<link rel="icon" href="data:,">
<title>Framestick studio</title>
<style>${output("page.css")}</style>
</head>
<body>
<div id="studio"><p>The studio is starting. If this stays, JavaScript is off, or this file was cut short.</p></div>
${dataBlock("opened", null)}
${dataBlock("examples", await examples())}
${dataBlock("licences", await licencesOf(metafile))}
${workers.map((file) => dataBlock(workerId(file), output(`${workerId(file)}.js`))).join("\n")}
<script>${script}</script>
</body>
</html>
`;
  await mkdir("dist", { recursive: true });
  await writeFile("dist/studio.html", page);
}
