import fc from "fast-check";
import { test } from "vitest";
import { checkEdit, edits } from "./random-edits.ts";

const SETTINGS = { seed: Number(process.env.SEED ?? 16), numRuns: Number(process.env.RUNS ?? 80) };
const some = (item, minLength, maxLength) => fc.array(item, { minLength, maxLength });

/** The lines as some program would save them. */
const saved = (lines) =>
  fc
    .tuple(lines, fc.constantFrom("\n", "\r\n"), fc.boolean(), fc.constantFrom("text", "utf8", "mark", "le", "be"))
    .map(([all, end, closed, encoding]) => {
      const text = all.join(end) + (closed ? end : "");
      if (encoding === "text") return text;
      if (encoding === "utf8" || encoding === "mark") return Buffer.from(encoding === "mark" ? `\uFEFF${text}` : text);
      const bytes = Buffer.from(`\uFEFF${text}`, "utf16le");
      return encoding === "le" ? bytes : bytes.swap16();
    });

// biome-ignore format: a table
const CELLS = [
  "", "", "", "a", "b", "zl", "y&r", "m-u", "ls(90)", "ls($angle)", "ls(0.5; $angle + 10)", "rs(45)", "lsx(100; -7)",
  "a&ls(10)", "r/", "/a/b", "ls(0)/ls(120)/ls(240)", "$mash", "[2]a/[3]b", "[3]y", "[9] ls($angle)", "[-2]x", "[-2]ls(5)",
  "[*]zl", "[0]zl", "a|[2]b|[4]ls(3)", "|a", "b|[?]y", "[4]ls(0)->ls(90)", "ls(!+7.3)", "ls(@*5)", "ls(360/(#+1))",
  "// é note", "la(1; 0; 0)", "lg(10; 0; 0)",
];

const tsvRow = (cells) =>
  fc.oneof(
    {
      weight: 8,
      arbitrary: fc
        .tuple(fc.constantFrom("1", "", "2", "5", "12", "$n", "9 - $n", "!"), some(fc.constantFrom(...cells), 0, 3))
        .map(([length, rest]) => [length, ...rest]),
    },
    {
      weight: 2,
      arbitrary: fc.constantFrom(
        ["// a comment"],
        ["$angle = 200"],
        ["6", "ls(0)->ls(0.5; 90)"],
        ["*", "b"],
        ["0", "b"],
      ),
    },
  );

const tsvLines = (settings, cells) =>
  fc
    .tuple(some(tsvRow(cells), 1, 8), fc.constantFrom("\t", "\t", ","))
    .map(([rows, separator]) =>
      [["$angle = 33.3", ""], ["$n = 4"], ["$mash = a/"], ...settings, ["3", "x"], ...rows].map((row) =>
        row.join(separator),
      ),
    );

const nxFields = fc.constantFrom(
  "NONE 0;0 0;0",
  "KEY_A 0;32767 0;0",
  "key_b;KEY_A  -5;+7\t0;1 ",
  "KEY_ZL 0;0 9;9",
  "KEY_HOME;KEY_SR; 0.5;-12.25 0;0",
);
const nxPlayer = some(fc.tuple(fc.constantFrom(1, 1, 1, 4), nxFields), 12, 25).map((steps) => {
  let frame = 0;
  return steps.map(([gap, fields]) => {
    frame += gap;
    return `${frame - gap} ${fields}`;
  });
});

const swiccLine = fc.constantFrom(
  "{A} 4",
  "{a,b}(0 255)",
  "(255 0 3) 7 ; corner",
  "; é note",
  "",
  "5",
  " {L2} (128 128 128 128) 2;x",
);
const MOTION = ["shake", "2 shake-both-up a"];
const motion = { shakeKeys: "motion" };

const SCRIPTS = {
  "TSV-TAS": [tsvLines([], CELLS), MOTION],
  "TSV-TAS with offsets": [tsvLines([["$motion_offset = 1"], ["$ls_offset = 12.5"]], CELLS), MOTION],
  "TSV-TAS for two": [
    tsvLines([["$is2p = true"]], [...CELLS, "ca", "cls(20)", "[5]cb", "cx/", "[*]cy", "cls(!+1)", "cm"]),
    MOTION,
    [{}, { player: 2 }],
  ],
  "nx-TAS": [nxPlayer, MOTION, [motion]],
  "nx-TAS for two, one after the other": [
    fc.tuple(nxPlayer, nxPlayer).map((both) => both.flat()),
    [],
    [{}, { player: 2 }],
  ],
  "nx-TAS for two, in turns": [
    nxPlayer.map((lines) => lines.flatMap((line) => [line, line.replace("0;0", "1;1")])),
    [],
    [{}, { player: 2 }],
  ],
  SwiCC: [some(swiccLine, 0, 10).map((lines) => ["{B} 3", ...lines]), []],
};

test.each(Object.keys(SCRIPTS))("an edit to %s changes the frames that it names, and nothing else", async (name) => {
  const [lines, inputs, options = [{}]] = SCRIPTS[name];
  const property = fc.asyncProperty(saved(lines), edits(inputs), fc.constantFrom(...options), async (...given) => {
    await checkEdit(...given);
  });
  await fc.assert(property, SETTINGS);
});
