import { looksGrouped } from "../../plan/words.ts";
import { MAX_LINE_LENGTH } from "../limits.ts";
import { attempt, fault, parseArithmetic } from "./tokens.ts";

const REFERENCE = /\$[\p{L}\p{N}_]+|#/gu;

/** Only what the user typed may be taken for a thousand. */
const spelled = (value: number): string => (looksGrouped(String(value)) ? `${value}0` : String(value));

/** A variable is a number or any piece of a cell. It is expanded when it is defined, so none can refer to itself. */
export class Variables {
  private readonly values = new Map<string, string>();

  has(name: string): boolean {
    return this.values.has(name);
  }

  /** `text` has been expanded. */
  define(name: string, text: string): void {
    const value = /[a-df-z]/i.test(text) ? undefined : attempt(() => parseArithmetic(text));
    this.values.set(
      name,
      typeof value === "number" && Number.isFinite(value) && !looksGrouped(text) ? spelled(value) : text,
    );
  }

  /** Replaces each whole name, and `#` with the row's length. */
  expand(text: string, rowLength: number | "*"): string {
    if (!text.includes("$") && !text.includes("#")) return text;
    let [expanded, copied] = ["", 0];
    REFERENCE.lastIndex = 0;
    for (let found = REFERENCE.exec(text); found; found = REFERENCE.exec(text)) {
      const [reference] = found;
      const value = reference === "#" ? String(rowLength) : this.values.get(reference.slice(1).toLowerCase());
      if (value === undefined) return fault(`${reference.slice(0, 40)} has no value: no row above defines it`);
      expanded += text.slice(copied, found.index) + value;
      copied = REFERENCE.lastIndex;
      if (expanded.length + text.length - copied > MAX_LINE_LENGTH)
        fault(`variables make this cell longer than ${MAX_LINE_LENGTH} characters`);
    }
    return expanded + text.slice(copied);
  }
}
