// Pieces of plans, from which another plan is made.

import { InputError } from "../errors.ts";
import type { BasePlan } from "./plan.ts";

/** Frames `first` to `last` of a plan, which the new plan has `shift` frames later. */
export interface Piece<Plan extends BasePlan = BasePlan> {
  plan: Plan;
  first: number;
  /** Infinity takes in whatever the plan says of frames past its end. */
  last: number;
  shift: number;
  /** The file that the plan came from, where several play as one. */
  file?: string;
}

/** The items that lie in a piece, on the new plan's frames. */
export function placed<Item extends { frame: number }>(items: readonly Item[] = [], piece: Piece): Item[] {
  const { first, last, shift } = piece;
  return items.flatMap((item) =>
    item.frame >= first && item.frame <= last ? { ...item, frame: item.frame + shift } : [],
  );
}

/** Throws if two files give a part of the set-up differently. `settingOf` words it, if that file gives it at all. */
export function assertAgreed<Part extends { file?: string }>(
  parts: readonly Part[],
  settingOf: (part: Part) => string | false | undefined,
  advice = "Files that play as one share one set-up.",
): void {
  const [first, ...rest] = parts.filter(settingOf);
  const other = rest.find((part) => settingOf(part) !== settingOf(first));
  if (other)
    throw new InputError(
      { file: other.file ?? "" },
      `it has ${settingOf(other)}, and ${first.file} has ${settingOf(first)}. ${advice}`,
    );
}
