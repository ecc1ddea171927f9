import type { TraceFaultKind } from "./trace.ts";

/** The worst first. */
export const VERDICTS = ["mismatch", "unverified", "match"] as const;
export type Verdict = (typeof VERDICTS)[number];

export type ProblemKind =
  | Exclude<TraceFaultKind, "trace-full">
  | "poll-rate"
  | "toggle"
  | "repeated"
  | "wrong"
  | "extra"
  | "stuck"
  | "wait"
  | "late"
  | "window"
  | "marker"
  | "history"
  | "rumble"
  | "pad"
  | "expectation";

/** Something that was seen to be wrong. Any one makes a run a mismatch. */
export interface Problem {
  kind: ProblemKind;
  /** The first frame that it affects. */
  frame: number;
  /** How many times it was seen. */
  count: number;
  message: string;
}

export type DoubtKind =
  | "no-vsync"
  | "no-window"
  | "no-calibration"
  | "unconfirmed"
  | "margin"
  | "unobserved"
  | "incomplete"
  | "shakes"
  | "lead-in"
  | "sticks"
  | "rumble"
  | "prediction"
  | "expectation";

/** A reason why what the game read is unknown. Any one keeps a run from being a match. */
export interface Doubt {
  kind: DoubtKind;
  message: string;
  advice: string;
}

export type Finding = { problem: Problem } | { doubt: Doubt };

/** Collects what the checks find. Of each kind of problem it words only the earliest, and counts the rest. */
export class Findings {
  constructor(
    readonly doubts: Doubt[] = [],
    private readonly byKind: Map<ProblemKind, Problem> = new Map(),
    private readonly firstFrame = 0,
  ) {}

  /** These same findings, for a check that counts its frames from that one. */
  from(frame: number): Findings {
    return new Findings(this.doubts, this.byKind, frame);
  }

  /**
   * Takes in a second account of the run, such as the board's own faults or a logic analyser's.
   * Two witnesses see the same events, so a problem's count is the greater of theirs, not the sum.
   */
  addWitness({ byKind, doubts }: Findings): void {
    for (const problem of byKind.values()) {
      const known = this.byKind.get(problem.kind) ?? problem;
      const count = Math.max(known.count, problem.count);
      this.byKind.set(problem.kind, { ...(known.frame <= problem.frame ? known : problem), count });
    }
    this.doubts.push(...doubts);
  }

  problem(kind: ProblemKind, sinceFirst: number, describe: () => string): void {
    const frame = this.firstFrame + sinceFirst;
    const known = this.byKind.get(kind);
    const count = 1 + (known?.count ?? 0);
    if (known && known.frame <= frame) known.count = count;
    else this.byKind.set(kind, { kind, frame, count, message: describe() });
  }

  doubt(kind: DoubtKind, message: string, advice: string): void {
    this.doubts.push({ kind, message, advice });
  }

  /** By frame. On one frame they keep the order of the checks, which look for causes before effects. */
  get problems(): Problem[] {
    return [...this.byKind.values()].sort((a, b) => a.frame - b.frame);
  }

  get verdict(): Verdict {
    if (this.byKind.size > 0) return "mismatch";
    return this.doubts.length > 0 ? "unverified" : "match";
  }
}
