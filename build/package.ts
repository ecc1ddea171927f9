import { copyFileSync, rmSync, writeFileSync } from "node:fs";
import { build } from "esbuild";
import manifest from "../package.json" with { type: "json" };
import { buildCli } from "./cli.ts";
import { restoreConstants } from "./constants.ts";
import { buildFirmware } from "./firmware/index.ts";
import { NODE_CHUNKS } from "./one-file.ts";
import { buildReportPage } from "./report-page.ts";
import { buildStudio } from "./studio.ts";

rmSync("dist", { recursive: true, force: true });
const firmware = buildFirmware();
await Promise.all([
  // Bundled, because loading many small modules would double the time that an import takes.
  build({
    ...NODE_CHUNKS,
    entryPoints: { index: "host/index.ts", client: "host/client/index.ts" },
    outdir: "dist",
    chunkNames: "chunks/[name]-[hash]",
    metafile: true,
  }).then(({ metafile }) => Promise.all(Object.keys(metafile.outputs).map(restoreConstants))),
  // The client again, with the libraries' code for browsers in place of their code for Node.
  build({
    entryPoints: { client: "host/client/index.ts" },
    outdir: "dist/browser",
    bundle: true,
    splitting: true,
    external: Object.keys(manifest.dependencies),
    platform: "browser",
    format: "esm",
  }),
  buildCli(),
  firmware,
  buildReportPage(),
  buildStudio(firmware),
]);
// These libraries are bundled in: as separate files they would add a fifth to the start-up time.
copyFileSync("node_modules/@exodus/bytes/LICENSE", "dist/exodus-bytes.LICENSE");
copyFileSync("node_modules/diff/LICENSE", "dist/diff.LICENSE");
copyFileSync("node_modules/jsonc-parser/LICENSE.md", "dist/jsonc-parser.LICENSE");
// build/set-up.js compares the sources with this.
writeFileSync("dist/.built", "");
