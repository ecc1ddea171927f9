import type { Judgement } from "../core/verify/judgement.ts";

export const ExitCode = { match: 0, mismatch: 1, error: 2, unverified: 3 } as const;

export function exitCodeOf({ verdict }: Pick<Judgement, "verdict">): number {
  return ExitCode[verdict];
}
