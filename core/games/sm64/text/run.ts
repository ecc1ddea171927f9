// Super Mario 64's part of a run's result.

import type { ExpectationResult } from "../../../plan/expectations.ts";
import { decimal, point } from "../../../wording.ts";
import type { Brief } from "../../game.ts";
import type { Sm64Assumptions, Sm64Outcome } from "../outcome.ts";
import type { Sm64Simulation } from "../simulate-plan.ts";
import { sm64RowAt } from "../timeline.ts";
import type { Sm64Stop } from "../world.ts";
import { assumptionsText, findingLines } from "./findings.ts";

export function sm64Rows({ marios }: Sm64Outcome): string[][] {
  if (!marios?.length) return [];
  const [{ frame }] = marios;
  return [
    [`Mario on frame ${frame}`, ...marios.map(({ action }) => action)],
    ["  position", ...marios.map(({ position }) => point(position))],
    ["  speed", ...marios.map(({ speed }) => decimal(speed))],
  ];
}

export function sm64Brief({ predicted: { simulation }, shortfall }: Sm64Outcome): Brief | undefined {
  if (!simulation?.length) return undefined;
  const { action, position } = sm64RowAt(simulation, simulation.length - 1);
  return { text: shortfall ?? `ends in ${action} at ${point(position)}` };
}

export function sm64Notes(outcome: Sm64Outcome): string[] {
  const { simulation } = outcome.predicted;
  if (!simulation) return [];
  return [
    [
      `The prediction assumes ${assumptionsText(outcome)}.`,
      ...(outcome.assumed?.notes ?? []),
      ...findingLines(simulation),
    ].join("\n"),
  ];
}

export interface Sm64SideJson {
  /** Frames. */
  simulated: number;
  stop?: Sm64Stop;
  expectations: ExpectationResult[];
}

export interface Sm64Json {
  game: "sm64";
  assumed?: Sm64Assumptions;
  predicted?: Sm64SideJson;
  observed?: Sm64SideJson;
}

export function sm64Json({ game, assumed, predicted, observed }: Sm64Outcome): Sm64Json {
  const sideJson = (simulation?: Sm64Simulation): Sm64SideJson | undefined =>
    simulation && { simulated: simulation.length, stop: simulation.stop, expectations: simulation.expectations };
  return { game, assumed, predicted: sideJson(predicted.simulation), observed: sideJson(observed?.simulation) };
}
