import type { Sm64Stop } from "../../../core/sm64/game.ts";
import type { Sm64Simulation } from "../../../core/sm64/simulate-plan.ts";
import { firstEvents, type Sm64Row } from "../../../core/sm64/timeline.ts";
import { table } from "../output.ts";
import { decimal } from "../wording.ts";

export const point = (vector: readonly number[]): string => `(${vector.map(decimal).join(", ")})`;

export function stopText({ frame, reason }: Sm64Stop): string {
  return `Stopped on frame ${frame}: ${reason}.`;
}

export function rowTable(rows: readonly Sm64Row[]): string {
  // It differs only on a slope.
  const showsDeFacto = rows.some(({ speed, deFactoSpeed }) => decimal(speed) !== decimal(deFactoSpeed));
  const heading = ["Frame", "Action", "X", "Y", "Z", "Speed", ...(showsDeFacto ? ["De facto"] : [])];
  return table([
    [...heading, "Vertical", "Yaw", "Events"],
    ...rows.map(({ frame, action, position, speed, deFactoSpeed, verticalSpeed, yaw, events }) => [
      `${frame}`,
      action,
      ...[...position, speed, ...(showsDeFacto ? [deFactoSpeed] : []), verticalSpeed].map(decimal),
      `${yaw}`,
      events.join(", "),
    ]),
  ]);
}

/** What a user must not miss: a drop, a parallel universe, a crash, and the end of the model. */
export function findingLines(simulation: Sm64Simulation): string[] {
  const { drop, stop, x, y, z } = simulation;
  const { crash, "parallel-universe": away } = firstEvents(simulation);
  const lines: string[] = [];
  if (drop) lines.push(`Frame ${drop.frame}: the held object is dropped, and comes to ${point(drop.position)}.`);
  if (away !== undefined) {
    const universe = [x, y, z].map((axis) => Math.floor((Math.trunc(axis[away]) + 32768) / 65536)).join(", ");
    lines.push(
      `Frame ${away}: Mario enters parallel universe (${universe}). ` +
        "The camera's code, which is not modelled, can crash a console there.",
    );
  }
  if (crash !== undefined)
    lines.push(`Frame ${crash}: a float overflows, which crashes a console. From there on, only an emulator follows.`);
  if (stop) lines.push(stopText(stop));
  return lines;
}
