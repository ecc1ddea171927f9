import { rmSync, writeFileSync } from "node:fs";
import { build } from "esbuild";
import manifest from "../package.json" with { type: "json" };
import { buildCli } from "./cli.ts";
import { restoreConstants } from "./constants.ts";
import { buildFirmware } from "./firmware/index.ts";
import { licencesOf } from "./licences.ts";
import { NODE_CHUNKS } from "./one-file.ts";
import { buildReportPage } from "./report-page.ts";
import { buildStudio } from "./studio.ts";

rmSync("dist", { recursive: true, force: true });
const firmware = buildFirmware();
const [library, client, cli] = await Promise.all([
  // Bundled, because loading many small modules would double the time that an import takes.
  build({
    ...NODE_CHUNKS,
    entryPoints: { index: "host/index.ts", client: "host/client/index.ts" },
    outdir: "dist",
    chunkNames: "chunks/[name]-[hash]",
  }),
  // The client again, with the libraries' code for browsers in place of their code for Node.
  build({
    entryPoints: { client: "host/client/index.ts" },
    outdir: "dist/browser",
    bundle: true,
    splitting: true,
    external: Object.keys(manifest.dependencies),
    platform: "browser",
    format: "esm",
    metafile: true,
  }),
  buildCli(),
  firmware,
  buildReportPage(),
  buildStudio(firmware),
]);
await Promise.all(Object.keys(library.metafile.outputs).map(restoreConstants));
// Each page holds its own.
writeFileSync("dist/licences.txt", await licencesOf(library.metafile, client.metafile, ...cli));
// build/set-up.js compares the sources with this.
writeFileSync("dist/.built", "");
