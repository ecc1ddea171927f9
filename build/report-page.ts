import { copyFile } from "node:fs/promises";
import { build } from "esbuild";

/** Bundles the script and styles that every report inlines, uPlot included. */
export async function buildReportPage(): Promise<void> {
  await build({
    entryPoints: ["host/web/main.ts", "host/web/style.css"].map((file) => ({ in: file, out: "page" })),
    outdir: "dist/report",
    bundle: true,
    minify: true,
    format: "esm",
    target: ["chrome117", "firefox121", "safari16.4"],
  });
  await copyFile("node_modules/uplot/LICENSE", "dist/report/uplot-licence.txt");
}
