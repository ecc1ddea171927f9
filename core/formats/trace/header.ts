import { z } from "zod";
import { isPacedByPolls, PADS } from "../../consoles/index.ts";
import type { PadName } from "../../consoles/pad.ts";
import { InputError } from "../../errors.ts";
import { WAIT_KINDS } from "../../plan/waits.ts";
import { BOARD_NAMES, CLOCKS, EVIDENCE, IDLE_FRAME, TRACE_FAULT_KINDS } from "../../verify/trace.ts";

const count = z.int().nonnegative();
const microseconds = z.number().min(-Number.MAX_SAFE_INTEGER).max(Number.MAX_SAFE_INTEGER);

const HEADER = z
  .object({
    part: count.optional(),
    isLast: z.boolean().optional(),
    isCutShort: z.literal(true).optional(),
    board: z.enum(BOARD_NAMES),
    evidence: z.enum(EVIDENCE),
    pad: z.enum(Object.keys(PADS) as PadName[]),
    clock: z.enum(CLOCKS),
    observes: z.enum(["collected", "emitted", "recorded"]),
    delayUs: microseconds,
    connectionId: z.number(),
    profile: z.string().optional(),
    leadInFrames: count.optional(),
    calibration: z
      .object({
        delayUs: microseconds,
        deadlineUs: microseconds,
        uncertaintyUs: microseconds.nonnegative(),
        pollUs: microseconds.positive(),
        connectionId: z.number(),
        clock: z.literal("usb").optional(),
      })
      .optional(),
    confirmation: z
      .object({
        probes: count,
        uncertaintyUs: microseconds.nonnegative().optional(),
        connectionId: z.number().optional(),
        deadlineUs: microseconds.optional(),
        failure: z.string().optional(),
      })
      .optional(),
    faults: z.array(
      z.object({ kind: z.enum(TRACE_FAULT_KINDS), frame: z.int().min(IDLE_FRAME), timeUs: microseconds.nullable() }),
    ),
    waits: z
      .array(
        z.object({
          until: z.enum(WAIT_KINDS),
          frame: count,
          frames: z.int().positive(),
          endedBy: z.enum([...WAIT_KINDS, "limit"]).optional(),
        }),
      )
      .optional(),
    counts: z.object({
      vsyncs: count,
      edges: count,
      outputs: count,
      rumbles: count.optional(),
      usbBeats: count.optional(),
    }),
    toggles: z.boolean(),
  })
  .refine(({ pad, clock }) => (clock === "poll") === isPacedByPolls(PADS[pad]), {
    path: ["clock"],
    error: "polls pace the N64's pad, and no other",
  });

export type TraceHeader = z.infer<typeof HEADER>;

export function parseHeader(line: string, file: string): TraceHeader {
  try {
    return HEADER.parse(JSON.parse(line));
  } catch (error) {
    const issue = error instanceof z.ZodError ? error.issues[0] : undefined;
    const cause = issue ? [issue.path.join("."), issue.message].filter(Boolean).join(": ") : "it is not a line of JSON";
    throw new InputError({ file }, `the trace's header is not valid: ${cause}`);
  }
}
