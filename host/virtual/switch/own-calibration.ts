// The virtual console knows when its game reads, so it can stand in for a user who runs `calibrate`.

import { latin1fromString, latin1toString } from "@exodus/bytes/single-byte.js";
import { type CommandName, type Commands, SAVED_CALIBRATION } from "../../../core/link/messages.ts";
import { openPacket, sealPacket } from "../../../core/link/packet.ts";
import { V1_VIRTUAL_CONNECTION } from "../../../core/verify/checks/window.ts";
import { textCrc32 } from "../../client/boards/framestick/link.ts";
import type { SerialWire } from "../serial-wire.ts";
import type { Simulation } from "../simulation.ts";
import type { VirtualSwitch } from "./virtual-switch.ts";

/** Three flash erases, at their slowest. */
const ANSWER_MS = 1500;
const STEP_MS = 4;

/** One request, past any host that has the port open. Undefined if no firmware answers. */
function request<Name extends CommandName>(
  simulation: Simulation,
  { toBoard, toHost }: SerialWire,
  command: Name,
  fields: Commands[Name][0],
): Commands[Name][1] | undefined {
  const host = toHost.onData;
  let reply = "";
  toHost.onData = (bytes) => {
    reply += latin1toString(bytes);
  };
  // A host's numbers are positive.
  toBoard.send(
    latin1fromString(sealPacket({ number: -Math.ceil(simulation.nowMs()), command, ...fields }, "", textCrc32)),
  );
  for (let ms = 0; ms < ANSWER_MS && !reply.endsWith("\n"); ms += STEP_MS) simulation.runFor(STEP_MS);
  toHost.onData = host;
  return openPacket<Commands[Name][1]>(reply, reply.length - 1, textCrc32)?.fields;
}

/** Confirms the console's own calibration for the present connection. Any other that the board holds is left alone. */
export function confirmOwnCalibration(simulation: Simulation, wire: SerialWire, console: VirtualSwitch): void {
  const status = request(simulation, wire, "status", {});
  if (!status?.calibration || !status.connectionId) return;
  const about = console.idealCalibration(status.connectionId);
  const { deadlineUs, connectionId } = status.calibration;
  if (deadlineUs !== about.deadlineUs && connectionId !== V1_VIRTUAL_CONNECTION) return;
  const file = { kind: "calibration", name: SAVED_CALIBRATION, bytes: 0, crc: 0, about } as const;
  request(simulation, wire, "create", { file });
}
