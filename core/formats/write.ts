import { consoleOf } from "../consoles/index.ts";
import { FramestickError } from "../errors.ts";
import type { Plan } from "../games/index.ts";
import type { ConsoleName, N64Plan } from "../plan/plan.ts";
import { annotationLosses } from "./losses.ts";
import { writeM64 } from "./m64.ts";
import { writeNxTas } from "./nx-tas/write.ts";
import { writePlan } from "./plan/write.ts";
import type { WritableFormat, WrittenScript } from "./script.ts";
import { WRITABLE_FORMATS } from "./script.ts";
import { writeSwicc } from "./swicc/write.ts";
import { writeTsvTas } from "./tsv-tas/write.ts";

interface Writer {
  /** Absent for a format that suits any. */
  console?: ConsoleName;
  write(plan: Plan): WrittenScript;
}

const WRITERS: Record<WritableFormat, Writer> = {
  plan: { write: writePlan },
  "nx-tas": { console: "switch", write: writeNxTas },
  "tsv-tas": { console: "switch", write: writeTsvTas },
  swicc: { console: "switch", write: writeSwicc },
  m64: {
    console: "n64",
    write: (plan: Plan & N64Plan) => ({ data: writeM64(plan), losses: annotationLosses(plan, "A movie") }),
  },
};

/** A plan as a script, with whatever the format cannot hold. */
export async function writeScript(plan: Plan, format: WritableFormat): Promise<WrittenScript> {
  const suitable = WRITABLE_FORMATS.filter((each) => (WRITERS[each].console ?? plan.console) === plan.console);
  if (suitable.includes(format)) return WRITERS[format].write(plan);
  const choices = `${suitable.slice(0, -1).join(", ")} or ${suitable.at(-1)}`;
  throw new FramestickError(
    `A script for the ${consoleOf(plan).title} can be written as ${choices}, not as ${format}.`,
  );
}
