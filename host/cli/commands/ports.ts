import type { Command } from "commander";
import { SerialPort } from "serialport";
import { FramestickError } from "../../../core/errors.ts";
import { table } from "../../../core/wording.ts";
import { FLASH_TARGETS } from "../../node/flash/flash.ts";
import { addHelp } from "../shared/help.ts";
import { addJsonOption } from "../shared/options.ts";
import { notice, print } from "../shared/output.ts";

const HELP = `
It says what each port seems to be. Give that port to other commands as --port.

Examples:
  framestick ports`;

type PortInfo = Awaited<ReturnType<typeof SerialPort.list>>[number];

/** By USB vendor ID. */
const ADAPTER_MAKERS: Record<string, string> = {
  "0403": "FTDI",
  "067b": "Prolific",
  "10c4": "CP210x",
  "1a86": "CH34x",
};

export function describePort({ path, vendorId, productId, manufacturer }: PortInfo): {
  path: string;
  usbId?: string;
  kind: string;
} {
  if (!vendorId) return { path, kind: "not USB" };
  const usbId = `${vendorId}:${productId}`.toLowerCase();
  const target = FLASH_TARGETS.find(({ usbIds }) => usbIds.includes(usbId));
  const adapter = ADAPTER_MAKERS[vendorId.toLowerCase()];
  if (target)
    return {
      path,
      usbId,
      kind: `${target.title}: its own USB port, for \`flash\`${target.board === "pico" ? "" : " and `run`"}`,
    };
  return { path, usbId, kind: adapter ? `${adapter} serial adapter, for \`run\`` : (manufacturer ?? "unknown") };
}

async function ports({ json }: { json?: boolean }): Promise<void> {
  const found = await SerialPort.list().catch((error: NodeJS.ErrnoException) => {
    const cause =
      error.code === "ENOENT" ? "`udevadm` is not installed; look for /dev/ttyACM* and /dev/ttyUSB*" : error.message;
    throw new FramestickError(`cannot list the serial ports: ${cause}`);
  });
  const described = found.map(describePort).sort((a, b) => Number(!a.usbId) - Number(!b.usbId));
  if (json) print(JSON.stringify(described));
  else if (described.length > 0)
    print(
      table([
        ["Port", "USB ID", "Seems to be"],
        ...described.map(({ path, usbId, kind }) => [path, usbId ?? "", kind]),
      ]),
    );
  if (!described.some(({ usbId }) => usbId))
    notice("No USB serial port was found. A flashed Pico is a pad, not a port, unless its button is held at power-up.");
}

export function define(command: Command): void {
  addJsonOption(addHelp(command, HELP), "the list").action(ports);
}
