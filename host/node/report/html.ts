import { createHash } from "node:crypto";
import { readFile } from "node:fs/promises";
import { contentsOf } from "../../../core/results/contents.ts";
import type { Summary } from "../../../core/results/page-data.ts";
import { summaryOf } from "../../../core/results/summary.ts";
import type { Reportable } from "../../../core/results/text.ts";
import { packageFile } from "../files.ts";
import { packBlocks } from "./pack.ts";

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
