import { InputError } from "../errors.ts";
import { quoted } from "../wording.ts";

/** Values for a script's variables, by name. Each replaces its variable's first definition, and any that repeats it. */
export type VariableValues = Readonly<Record<string, number | string>>;

export const variableName = (written: string): string => written.replace(/^\$/, "").toLowerCase();

/** Hands out the values that a caller gave. */
export class GivenValues {
  private readonly values: Map<string, string>;
  private readonly defined = new Map<string, string>();

  constructor(values: VariableValues = {}) {
    const entries = Object.entries(values);
    this.values = new Map(entries.map(([name, value]) => [variableName(name), String(value)]));
  }

  /** Call it at each definition, with the name in lower case. */
  take(name: string, written: string): string | undefined {
    if (!this.defined.has(name)) this.defined.set(name, written);
    return this.defined.get(name) === written ? this.values.get(name) : undefined;
  }

  /** The variables that the script has defined. */
  get names(): string[] {
    return [...this.defined.keys()];
  }
}

/** Refuses a value that the script has no variable for. */
export function assertAllTaken(file: string, values: VariableValues = {}, variables: readonly string[] = []): void {
  const unknown = Object.keys(values)
    .map(variableName)
    .find((name) => !variables.includes(name));
  if (unknown !== undefined)
    throw new InputError({ file }, `there is no variable ${quoted(unknown)} to set: ${knownNames(variables)}`);
}

const LISTED_NAMES = 20;

/** For a message about a variable or a label that the script lacks. */
export function knownNames(names: Iterable<string>): string {
  const all = [...names];
  if (all.length === 0) return "the script has none";
  return `the script has ${all.slice(0, LISTED_NAMES).join(", ")}${all.length > LISTED_NAMES ? " and more" : ""}`;
}
