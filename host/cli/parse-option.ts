import { InvalidArgumentError } from "commander";
import { looksGrouped } from "../../core/formats/thousands.ts";

/** A commander option parser for a number from `least` to `most`. */
export function numberIn(
  least: number,
  most: number,
  kind: "number" | "whole number" = "number",
): (text: string) => number {
  return (text: string): number => {
    const value = text.trim() === "" ? NaN : Number(text);
    const isWhole = Number.isInteger(value) && !looksGrouped(text.trim());
    if (!(value >= least && value <= most) || (kind === "whole number" && !isWhole))
      throw new InvalidArgumentError(`It must be a ${kind} from ${least} to ${most}.`);
    return value;
  };
}
