import { InputError } from "../errors.ts";
import { quoted } from "../wording.ts";

/** Values for a script's variables, by name. Each replaces its variable's first definition, and any that repeats it. */
export type VariableValues = Readonly<Record<string, number | string>>;

/** Hands out the values that a caller gave, and refuses any that the script has no variable for. */
export class GivenValues {
  private readonly values: Map<string, string>;
  private readonly defined = new Map<string, string>();

  constructor(values: VariableValues = {}) {
    const entries = Object.entries(values);
    this.values = new Map(entries.map(([name, value]) => [name.replace(/^\$/, "").toLowerCase(), String(value)]));
  }

  /** Call it at each definition, with the name in lower case. */
  take(name: string, written: string): string | undefined {
    if (!this.defined.has(name)) this.defined.set(name, written);
    return this.defined.get(name) === written ? this.values.get(name) : undefined;
  }

  /** Call it once the script has been read. */
  assertAllTaken(file: string): void {
    const unknown = [...this.values.keys()].find((name) => !this.defined.has(name));
    if (unknown !== undefined)
      throw new InputError(
        { file },
        `there is no variable ${quoted(unknown)} to set: ${knownNames(this.defined.keys())}`,
      );
  }
}

const LISTED_NAMES = 20;

/** For a message about a variable or a label that the script lacks. */
export function knownNames(names: Iterable<string>): string {
  const all = [...names];
  if (all.length === 0) return "the script has none";
  return `the script has ${all.slice(0, LISTED_NAMES).join(", ")}${all.length > LISTED_NAMES ? " and more" : ""}`;
}
