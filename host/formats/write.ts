import { FramestickError } from "../../core/errors.ts";
import type { Plan } from "../../core/plan/plan.ts";
import { annotationLosses } from "./losses.ts";
import { writeM64 } from "./m64.ts";
import type { WritableFormat, WrittenScript } from "./script.ts";

/** A plan as a script, with whatever the format cannot hold. */
export async function writeScript(plan: Plan, format: WritableFormat): Promise<WrittenScript> {
  if (format === "plan") return (await import("./plan/write.ts")).writePlan(plan);
  if (plan.game === "odyssey" && format === "nx-tas") return (await import("./nx-tas/write.ts")).writeNxTas(plan);
  if (plan.game === "sm64" && format === "m64")
    return { data: writeM64(plan), losses: annotationLosses(plan, "A movie") };
  throw new FramestickError(`The plan cannot be written as ${format}.`);
}
