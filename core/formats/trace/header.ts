import { z } from "zod";
import { PADS } from "../../consoles/index.ts";
import type { PadName } from "../../consoles/pad.ts";
import { InputError } from "../../errors.ts";
import { BOARD_NAMES, EVIDENCE, TRACE_FAULT_KINDS } from "../../verify/trace.ts";

const count = z.int().nonnegative();

const HEADER = z.object({
  board: z.enum(BOARD_NAMES),
  evidence: z.enum(EVIDENCE),
  pad: z.enum(Object.keys(PADS) as PadName[]),
  clock: z.enum(["vsync", "internal", "poll"]),
  observes: z.enum(["collected", "emitted", "recorded"]),
  delayUs: z.number(),
  connectionId: z.number(),
  profile: z.string().optional(),
  calibration: z
    .object({
      delayUs: z.number(),
      deadlineUs: z.number(),
      uncertaintyUs: z.number().nonnegative(),
      pollUs: z.number().positive(),
      connectionId: z.number(),
    })
    .optional(),
  faults: z.array(z.object({ kind: z.enum(TRACE_FAULT_KINDS), frame: z.int(), timeUs: z.number().nullable() })),
  counts: z.object({ vsyncs: count, edges: count, outputs: count }),
  toggles: z.boolean(),
});

export type TraceHeader = z.infer<typeof HEADER>;

export function parseHeader(line: string, file: string): TraceHeader {
  try {
    return HEADER.parse(JSON.parse(line));
  } catch (error) {
    const issue = error instanceof z.ZodError ? error.issues[0] : undefined;
    const cause = issue ? `${issue.path.join(".")}: ${issue.message}` : (error as Error).message;
    throw new InputError({ file }, `the trace's header is not valid: ${cause}`);
  }
}
