import { createHash } from "node:crypto";
import { readFile } from "node:fs/promises";
import { contentsOf } from "../../../core/results/contents.ts";
import { type Summary, summaryOf } from "../../../core/results/summary.ts";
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

/** Plain markup, so that the verdict shows before any script has run, and where none may. */
function headerOf(
  name: string,
  { setUp, verdict, tone, evidence, lines, facts }: Summary,
  reword: (text: string) => string,
): string {
  return `<header>
<h1>${escaped(name)}</h1>
<p class="set-up">${escaped(setUp)}</p>
<section class="verdict card ${tone}" aria-label="Verdict">
<p class="badges"><strong id="verdict">${verdict}</strong> <span id="evidence">Evidence: ${escaped(evidence)}</span></p>
<div class="reasons">${lines.map(reword).map(paragraph).join("")}</div>
<dl>${facts.map(([label, text]) => `<div><dt>${escaped(label)}</dt><dd>${escaped(reword(text))}</dd></div>`).join("")}</dl>
</section>
</header>`;
}

/** One page that needs no other file and no network. `name` is the script's. `reword` may put advice in other words. */
export async function reportHtml(
  reported: Reportable,
  name: string,
  reword = (text: string): string => text,
): Promise<string> {
  const data = contentsOf(reported);
  const summary = summaryOf(reported, data);
  const [script, style, licence, blocks] = await Promise.all([
    builtFile("page.js"),
    builtFile("page.css"),
    builtFile("uplot-licence.txt"),
    packBlocks(data),
  ]);
  const scriptHash = createHash("sha256").update(script).digest("base64");
  return `<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; script-src 'sha256-${scriptHash}'; style-src 'unsafe-inline'; img-src data:">
<meta name="viewport" content="width=device-width, initial-scale=1">
<link rel="icon" href="data:,">
<title>${escaped(name)}: ${summary.verdict}</title>
<style>${style}</style>
</head>
<body>
${headerOf(name, summary, reword)}
<main aria-busy="true"><noscript>The plots need JavaScript.</noscript></main>
<footer><details><summary>Made by Framestick. The plots use uPlot.</summary><pre>${escaped(licence)}</pre></details></footer>
${blocks.map((block) => `<script type="application/gzip">${block}</script>`).join("\n")}
<script type="module">${script}</script>
</body>
</html>
`;
}
