import { copyFileSync, rmSync, writeFileSync } from "node:fs";
import { build } from "esbuild";
import manifest from "../package.json" with { type: "json" };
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
    external: Object.keys(manifest.dependencies),
    platform: "node",
    format: "esm",
    target: "node20",
  }),
  buildFirmware(),
  buildReportPage(),
]);
// The one library that is bundled in: as separate files it would add a fifth to the start-up time.
copyFileSync("node_modules/@exodus/bytes/LICENSE", "dist/exodus-bytes.LICENSE");
// build/set-up.js compares the sources with this.
writeFileSync("dist/.built", "");
