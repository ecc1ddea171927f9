import { FramestickError } from "../errors.ts";
import type { Plan } from "../plan/plan.ts";
import { annotationLosses, stickByteLosses } from "./losses.ts";
import { writeM64 } from "./m64.ts";
import { writeNxTas } from "./nx-tas/write.ts";
import { writePlan } from "./plan/write.ts";
import type { WritableFormat, WrittenScript } from "./script.ts";
import { writeSwicc } from "./swicc/write.ts";
import { writeTsvTas } from "./tsv-tas/write.ts";

/** A plan as a script, with whatever the format cannot hold. */
export async function writeScript(plan: Plan, format: WritableFormat): Promise<WrittenScript> {
  if (format === "plan") return writePlan(plan);
  if (plan.game === "sm64") {
    if (format === "m64") return { data: writeM64(plan), losses: annotationLosses(plan, "A movie") };
    throw new FramestickError(`A script for the N64 can be written as plan or m64, not as ${format}.`);
  }
  if (format === "nx-tas" || format === "tsv-tas") {
    const { data, losses } = format === "nx-tas" ? writeNxTas(plan) : writeTsvTas(plan);
    return { data, losses: [...losses, ...stickByteLosses(plan, format === "nx-tas" ? "nx-TAS" : "TSV-TAS")] };
  }
  if (format === "swicc") return writeSwicc(plan);
  throw new FramestickError(
    `A script for the Switch can be written as plan, nx-tas, tsv-tas or swicc, not as ${format}.`,
  );
}
