import { consoleOf } from "../consoles/index.ts";
import { FramestickError } from "../errors.ts";
import type { Plan } from "../games/index.ts";
import type { WrittenScript } from "./format.ts";
import { FORMATS, WRITABLE_FORMATS, type WritableFormat } from "./index.ts";

/** A plan as a script, with whatever the format cannot hold. `others` are the players after the first. */
export async function writeScript(
  plan: Plan,
  format: WritableFormat,
  others: readonly Plan[] = [],
): Promise<WrittenScript> {
  const suitable = WRITABLE_FORMATS.filter((each) => (FORMATS[each].console ?? plan.console) === plan.console);
  const write = suitable.includes(format) && FORMATS[format].write;
  if (write) {
    const { players = 1 } = FORMATS[format];
    const written = await write(plan, others.slice(0, players - 1));
    if (others.length >= players)
      written.losses.push(`The format ${format} holds only ${players} of the ${others.length + 1} players.`);
    return written;
  }
  const choices = `${suitable.slice(0, -1).join(", ")} or ${suitable.at(-1)}`;
  throw new FramestickError(
    `A script for the ${consoleOf(plan).title} can be written as ${choices}, not as ${format}.`,
  );
}
