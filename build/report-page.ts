import { writeFile } from "node:fs/promises";
import { build } from "esbuild";
import { licencesOf } from "./licences.ts";

/** Bundles the script and styles that every report inlines, with the licences of what they hold. */
export async function buildReportPage(): Promise<void> {
  const { metafile } = await build({
    entryPoints: { page: "host/web/report/main.tsx" },
    outdir: "dist/report",
    metafile: true,
    bundle: true,
    minify: true,
    legalComments: "none",
    format: "esm",
    target: ["chrome117", "firefox121", "safari16.4"],
  });
  await writeFile("dist/report/licences.txt", await licencesOf(metafile));
}
