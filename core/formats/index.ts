// The table of script formats. A format is its own file or folder, and an entry here.

import type { Plan } from "../games/index.ts";
import type { N64Plan, SwitchPlan } from "../plan/plan.ts";
import type { Format } from "./format.ts";

const TABLE = {
  plan: {
    text: {
      sign: /^[ \t]*framestick(?:[ \t]+\d\S*)?[ \t]*(?:#.*)?$/im,
      reader: async () => (await import("./plan/read.ts")).readPlan,
      editor: async () => (await import("./plan/edit/editor.ts")).planEditor,
      abridging: {
        kept: /[#$]|tap|include|for/i,
        layout: /^\s*(?:repeat\s+\d+|end)?\s*$/i,
        setting: /^\s*(?:framestick|console|game|scene|movie|rounding)/i,
        standIn: (from, to) => `${to - from} wait`,
      },
    },
    write: async (plan: Plan) => (await import("./plan/write.ts")).writePlan(plan),
  },
  "nx-tas": {
    console: "switch",
    text: {
      sign: /^[ \t]*(?:\d+[ \t]+)?(?:none[ \t]+[-+]?\d|key_[a-z])|^\d+ \w+ -?\d+;-?\d+ /im,
      reader: async () => (await import("./nx-tas/read.ts")).readNxTas,
      editor: async () => (await import("./nx-tas/edit.ts")).nxTasEditor,
      abridging: { kept: /^$/, standIn: (_, to) => `${to - 1} NONE 0;0 0;0` },
    },
    players: 2,
    write: async (plan: Plan & SwitchPlan, others: readonly (Plan & SwitchPlan)[]) =>
      (await import("./nx-tas/write.ts")).writeNxTas([plan, ...others]),
  },
  "tsv-tas": {
    console: "switch",
    lineWord: "row",
    text: {
      sign: /^(?:"?\$\w+ *=|[\d "]*\t[\t "]*c?(?:[lr]sx?\(|(?:[abxylrm]|z[lr])$))/im,
      reader: async () => (await import("./tsv-tas/read.ts")).readTsvTas,
      editor: async () => (await import("./tsv-tas/edit/editor.ts")).tsvTasEditor,
      abridging: {
        kept: /\/\/|[$![|]|[ag]\(/i,
        setting: /\$.*=/,
        // A hold, which any later press ends; a length that reaches back; and a cell that goes on in the next line.
        never: /(?:^|\[)[ "]*[-*]|^[^"]*(?:"[^"]*"[^"]*)*"[^"]*$/,
        standIn: (from, to) => `${to - from}`,
      },
    },
    players: 2,
    write: async (plan: Plan & SwitchPlan, others: readonly (Plan & SwitchPlan)[]) =>
      (await import("./tsv-tas/write.ts")).writeTsvTas([plan, ...others]),
  },
  swicc: {
    console: "switch",
    text: {
      sign: /^[ \t]*(?:\{[\w \t,+-]*\}|\([ \t]*\d+[ \t,]+\d[\d \t,]*\))[\d \t(),]*(?:;.*)?$/m,
      reader: async () => (await import("./swicc/read.ts")).readSwicc,
      editor: async () => (await import("./swicc/edit.ts")).swiccEditor,
      abridging: { kept: /;/, standIn: (from, to) => `{} ${to - from}` },
    },
    write: async (plan: Plan & SwitchPlan) => (await import("./swicc/write.ts")).writeSwicc(plan),
  },
  glams2: {
    console: "switch",
    text: {
      sign: /^[ \t]*(?:\{[^}\n]*\}[^;[\n]*\[|\{[^}\n]*\b[LR]3\b|\[[-+.\de \t]*,|\[[-+.\de \t]*\][ \t]*\{|\[[ \t]*\][ \t]*$)/im,
      resembles: "swicc",
      reader: async () => (await import("./glams2.ts")).readGlams2,
    },
    write: async (plan: Plan & SwitchPlan) => (await import("./glams2.ts")).writeGlams2(plan),
  },
  m64: {
    console: "n64",
    binary: { signature: "M64\x1a", reader: async () => (await import("./m64.ts")).readM64 },
    players: 4,
    write: async (plan: Plan & N64Plan, others: readonly (Plan & N64Plan)[]) =>
      (await import("./m64.ts")).writeMovieScript(plan, others),
  },
  lunakit: {
    console: "switch",
    binary: { signature: "BOOB", reader: async () => (await import("./lunakit.ts")).readLunaKit },
    players: 2,
    write: async (plan: Plan & SwitchPlan, others: readonly (Plan & SwitchPlan)[]) =>
      (await import("./lunakit.ts")).writeLunaKit([plan, ...others]),
  },
  stas: {
    console: "switch",
    binary: { signature: "STAS", reader: async () => (await import("./stas/read.ts")).readStas },
    players: 2,
    write: async (plan: Plan & SwitchPlan, others: readonly (Plan & SwitchPlan)[]) =>
      (await import("./stas/write.ts")).writeStas([plan, ...others]),
  },
  tasd: {
    console: "n64",
    binary: { signature: "TASD", reader: async () => (await import("./tasd.ts")).readTasd },
  },
} satisfies Record<string, Format>;

export type ScriptFormat = keyof typeof TABLE;
export type WritableFormat = {
  [Name in ScriptFormat]: "write" extends keyof (typeof TABLE)[Name] ? Name : never;
}[ScriptFormat];

export const FORMATS: Record<ScriptFormat, Format> = TABLE;
export const FORMAT_NAMES = Object.keys(FORMATS) as ScriptFormat[];
export const WRITABLE_FORMATS = FORMAT_NAMES.filter((name): name is WritableFormat => "write" in FORMATS[name]);
