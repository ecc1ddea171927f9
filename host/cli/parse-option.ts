import { InvalidArgumentError } from "commander";

/** A commander option parser for a number from `least` to `most`. */
export function numberIn(
  least: number,
  most: number,
  kind: "number" | "whole number" = "number",
): (text: string) => number {
  return (text: string): number => {
    const value = text.trim() === "" ? NaN : Number(text);
    if (!(value >= least && value <= most) || (kind === "whole number" && !Number.isInteger(value)))
      throw new InvalidArgumentError(`It must be a ${kind} from ${least} to ${most}.`);
    return value;
  };
}
