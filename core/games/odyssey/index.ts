// Super Mario Odyssey. Comments in this folder cite its decompilation, MonsterDruide1/OdysseyDecomp at c9f862f3.

import type { Game } from "../game.ts";
import type { OdysseyOptions, OdysseyOutcome } from "./outcome.ts";
import { checkOdyssey, lostToPad, observedChanges, odysseyOutcome } from "./outcome.ts";
import type { OdysseyPlan } from "./plan.ts";
import { asOdysseyPlan, buttonPlan, ODYSSEY_WORDS } from "./plan.ts";
import { ODYSSEY_PLOTS } from "./plots.ts";
import { SPIN_PROBES } from "./probes.ts";
import { ODYSSEY_PULSES, startRumbleModel } from "./rumble-model.ts";
import { menuProbes, poundProbes } from "./rumble-probes.ts";
import { carryOver, spliceOdyssey } from "./splice.ts";
import { startOdysseyAt } from "./stretch.ts";
import { odysseyExplanationAnswer } from "./text/explain.ts";
import type { OdysseyJson } from "./text/run.ts";
import { odysseyBrief, odysseyJson, odysseyNotes, odysseyRows, survivalLines } from "./text/run.ts";
import { odysseySimulationAnswer } from "./text/simulate.ts";

export const odyssey: Game<OdysseyPlan, OdysseyOutcome, OdysseyOptions, OdysseyJson> = {
  title: "Super Mario Odyssey",
  console: "switch",
  claims: () => true,
  adopt: asOdysseyPlan,
  optionNames: ["fresh", "poll", "refresh"],
  planWords: ODYSSEY_WORDS,
  search: { moveSubject: "move", load: async () => (await import("./search/searcher.ts")).odysseySearcher },
  probes: SPIN_PROBES,
  rumble: { probes: { play: poundProbes, menu: menuProbes }, start: startRumbleModel, pulses: ODYSSEY_PULSES },
  practice: async () => (await import("./practice.ts")).SPIN_PRACTICE,
  builtInPlan: buttonPlan,
  startAt: startOdysseyAt,
  splice: spliceOdyssey,
  carryOver,
  outcome: odysseyOutcome,
  padLosses: lostToPad,
  check: checkOdyssey,
  text: {
    simulate: odysseySimulationAnswer,
    explain: odysseyExplanationAnswer,
    brief: odysseyBrief,
    sideRows: odysseyRows,
    sideNotes: odysseyNotes,
    effects: observedChanges,
    noEffect: "no spin or move changes in the simulation of the observed input",
    chances: survivalLines,
    json: odysseyJson,
  },
  plots: ODYSSEY_PLOTS,
};
