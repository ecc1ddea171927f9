// Super Mario 64. Comments in this folder cite the functions of its decompilation, n64decomp/sm64 at 9921382a.

import { type Game, subjectsOnly } from "../game.ts";
import type { Sm64Options, Sm64Outcome } from "./outcome.ts";
import { checkSm64, sm64Outcome } from "./outcome.ts";
import type { Sm64Plan } from "./plan.ts";
import { asSm64Plan, mayBeSm64, spliceSm64 } from "./plan.ts";
import { SM64_PLOTS } from "./plots.ts";
import { parseScene } from "./scene-file.ts";
import { startSm64At } from "./start.ts";
import { SM64_STEERING } from "./steering.ts";
import { SM64_SUBJECTS } from "./subjects.ts";
import { sm64ExplanationAnswer } from "./text/explain.ts";
import type { Sm64Json } from "./text/run.ts";
import { sm64Brief, sm64Json, sm64Notes, sm64Rows } from "./text/run.ts";
import { sm64SimulationAnswer } from "./text/simulate.ts";

export const sm64: Game<Sm64Plan, Sm64Outcome, Sm64Options, Sm64Json> = {
  title: "Super Mario 64",
  console: "n64",
  claims: mayBeSm64,
  adopt: asSm64Plan,
  optionNames: ["scene"],
  readScene: async (text, name, readFile) => ({ scene: await parseScene(text, name, readFile) }),
  planWords: subjectsOnly(SM64_SUBJECTS),
  steering: SM64_STEERING,
  search: { moveSubject: "action", load: async () => (await import("./search/searcher.ts")).SM64_SEARCHER },
  startAt: startSm64At,
  splice: spliceSm64,
  carryOver: ({ plan }, gapFrames) => ({ heldButtons: gapFrames === 0 ? plan.frames.buttons.at(-1) : 0 }),
  outcome: sm64Outcome,
  padLosses: () => [],
  check: checkSm64,
  text: {
    simulate: sm64SimulationAnswer,
    explain: sm64ExplanationAnswer,
    brief: sm64Brief,
    sideRows: sm64Rows,
    sideNotes: sm64Notes,
    effects: () => [],
    chances: () => [],
    json: sm64Json,
  },
  plots: SM64_PLOTS,
};
