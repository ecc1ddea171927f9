import { rmSync, writeFileSync } from "node:fs";
import { build } from "esbuild";
import { buildFirmware } from "./firmware/index.ts";
import { buildReportPage } from "./report-page.ts";

rmSync("dist", { recursive: true, force: true });
await Promise.all([
  // Bundled, because loading many small modules would double the start-up time of a short command.
  build({
    entryPoints: { cli: "host/cli/main.ts", index: "host/index.ts" },
    outdir: "dist",
    chunkNames: "chunks/[name]-[hash]",
    bundle: true,
    splitting: true,
    packages: "external",
    platform: "node",
    format: "esm",
    target: "node20",
  }),
  buildFirmware(),
  buildReportPage(),
]);
// build/set-up.js compares the sources with this.
writeFileSync("dist/.built", "");
