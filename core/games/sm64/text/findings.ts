import { decimal, point, table } from "../../../wording.ts";
import type { Sm64Simulation } from "../simulate-plan.ts";
import { firstEvents, type Sm64Row } from "../timeline.ts";
import type { Sm64Stop } from "../world.ts";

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

/** What a user must not miss: a drop, a parallel universe, and a crash. */
export function findings(simulation: Sm64Simulation): { frame: number; text: string }[] {
  const { drop, x, y, z } = simulation;
  const { crash, "parallel-universe": away } = firstEvents(simulation);
  const found: ReturnType<typeof findings> = [];
  if (drop) {
    const text = `the held object is dropped, and comes to ${point(drop.position)}.`;
    found.push({ frame: drop.frame, text });
  }
  if (away !== undefined) {
    const universe = [x, y, z].map((axis) => Math.floor((Math.trunc(axis[away]) + 32768) / 65536)).join(", ");
    const text = `Mario enters parallel universe (${universe}). The camera's code, which is not modelled, can crash a console there.`;
    found.push({ frame: away, text });
  }
  if (crash !== undefined) {
    const text = "a float overflows, which crashes a console. From there on, only an emulator follows.";
    found.push({ frame: crash, text });
  }
  return found;
}

/** The findings, and the end of the model. */
export function findingLines(simulation: Sm64Simulation): string[] {
  const lines = findings(simulation).map(({ frame, text }) => `Frame ${frame}: ${text}`);
  return simulation.stop ? [...lines, stopText(simulation.stop)] : lines;
}
