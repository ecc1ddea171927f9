import { createHash } from "node:crypto";
import { readFile } from "node:fs/promises";
import { promisify } from "node:util";
import { gzip } from "node:zlib";
import type { Column } from "../../core/plots.ts";
import { contentsOf } from "../../core/results/page/contents.ts";
import type { PackedReport, PageData, Place, Summary } from "../../core/results/page/page-data.ts";
import { summaryOf } from "../../core/results/page/summary.ts";
import type { Reportable } from "../../core/results/text.ts";
import { packageFile } from "./files.ts";

/** The default level saves an eighth of the size, and takes over twice as long. */
const GZIP_LEVEL = 3;

async function packed(bytes: Uint8Array | string): Promise<string> {
  return (await promisify(gzip)(bytes, { level: GZIP_LEVEL })).toString("base64");
}

/**
 * The page's data as blocks of gzip in base64: first JSON, and then each column. No text of the user's is left as
 * markup could read it, and columns that are equal, as both sides of a match are, share a block.
 */
function packBlocks(data: PageData, summary: Summary): Promise<string[]> {
  const columns: Buffer[] = [];
  function place(column: Column): Place {
    const bytes = Buffer.from(column.buffer, column.byteOffset, column.byteLength);
    const known = columns.findIndex((each) => each.equals(bytes));
    return { type: column[Symbol.toStringTag], block: known < 0 ? columns.push(bytes) : known + 1 };
  }
  const quantities = data.quantities
    .filter(({ label }) => label)
    .map(({ predicted, observed, ...quantity }) => ({
      ...quantity,
      predicted: predicted && place(predicted),
      observed: observed && place(observed),
    }));
  const json: PackedReport = { data: { ...data, quantities }, summary };
  return Promise.all([JSON.stringify(json), ...columns].map(packed));
}

function escaped(text: string): string {
  return text.replace(/[&<>"']/g, (character) => `&#${character.charCodeAt(0)};`);
}

/** A verdict's lines put commands in backticks. */
function paragraph(line: string): string {
  return `<p>${escaped(line).replace(/`([^`]+)`/g, "<code>$1</code>")}</p>`;
}

function builtFile(name: string): Promise<string> {
  return readFile(packageFile("dist", "report", name), "utf8");
}

/** Plain markup, so that the verdict shows where no script may run. The script puts the views in its place. */
function verdictOf({ verdict, tone, evidence, lines, tally, facts }: Summary): string {
  return `<section class="headline notice ${tone}" aria-label="Verdict">
<strong class="badge" id="verdict">${verdict}</strong>
<div class="reasons">${lines.map(({ text }) => paragraph(text)).join("")}<p class="caption">${escaped(tally)} Evidence: ${escaped(evidence)}.</p></div>
</section>
<dl class="facts card">${facts.map(([label, text]) => `<div><dt class="caption">${escaped(label)}</dt><dd>${escaped(text)}</dd></div>`).join("")}</dl>`;
}

/** One page that needs no other file and no network. `name` is the script's. `reword` may put advice in other words. */
export async function reportHtml(
  reported: Reportable,
  name: string,
  reword?: (text: string) => string,
): Promise<string> {
  const data = contentsOf(reported);
  const summary = summaryOf(reported, data, reword);
  const [script, style, licences, blocks] = await Promise.all([
    builtFile("page.js"),
    builtFile("page.css"),
    builtFile("licences.txt"),
    packBlocks(data, summary),
  ]);
  const scriptHash = createHash("sha256").update(script).digest("base64");
  // The words come before the styles, so that they outlive a cut almost anywhere.
  return `<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; script-src 'sha256-${scriptHash}'; style-src 'unsafe-inline'; img-src data:">
<meta name="viewport" content="width=device-width, initial-scale=1">
<link rel="icon" href="data:,">
<title>${escaped(name)}: ${summary.verdict}</title>
</head>
<body class="report stack">
<header class="row"><h1>${escaped(name)}</h1><p class="muted">${escaped(summary.setUp)}</p></header>
<p id="cut-off" class="notice bad">The plots are missing: this file has been cut off, or is still loading. Copy it again, or make the report again.</p>
<main class="stack" aria-busy="true">${verdictOf(summary)}<noscript>The plots need JavaScript.</noscript></main>
<style>${style}</style>
<footer class="caption"><details><summary>Made by Framestick. Licences</summary><pre>${escaped(licences)}</pre></details></footer>
${blocks.map((block) => `<script type="application/gzip">${block}</script>`).join("\n")}
<script type="module">${script}</script>
<style>#cut-off{display:none}</style>
</body>
</html>
`;
}
