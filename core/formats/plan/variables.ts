import type { VariableScope } from "../../plan/expression.ts";
import { GivenValues, type VariableValues } from "../../plan/given-values.ts";
import { readWords, type Words } from "../../plan/words.ts";
import { quoted } from "../../wording.ts";

/** Times count the repeats that have been opened. */
interface Variable {
  value: number;
  setAt: number;
  readAt: number;
}

/** A plan's variables. A line is worked out once, where it stands, however often it is repeated. */
export class Variables implements VariableScope {
  readonly given: GivenValues;
  private readonly variables = new Map<string, Variable>();
  private readonly openRepeats: number[] = [];
  private time = 0;

  constructor(values?: VariableValues) {
    this.given = new GivenValues(values);
  }

  get(name: string): number | undefined {
    const variable = this.variables.get(name);
    if (variable) variable.readAt = this.time;
    return variable?.value;
  }

  keys(): MapIterator<string> {
    return this.variables.keys();
  }

  enterRepeat(): void {
    this.openRepeats.push(++this.time);
  }

  leaveRepeat(): void {
    this.openRepeats.pop();
  }

  /** What follows `let`. */
  define(words: Words): void {
    const name = words.name("variable");
    words.oneOf(["="]);
    const spelling = words.rest();
    const written = words.arithmetic();
    words.end();
    const old = this.variables.get(name);
    if (old && this.openRepeats.some((opened) => old.setAt < opened && old.readAt >= opened))
      words.failLine(`$${name} would change from round to round, and every round of a repeat is the same`);
    const given = this.given.take(name, spelling);
    const value = given === undefined ? written : this.valueOf(given, name, words);
    this.variables.set(name, { value, setAt: this.time, readAt: -1 });
  }

  private valueOf(given: string, name: string, definition: Words): number {
    const read = (words: Words): number => {
      const value = words.arithmetic();
      words.end();
      return words.hasGroupedNumber ? words.fail("write it without a thousands separator") : value;
    };
    return readWords(
      given,
      read,
      (reason) => definition.failLine(`${name} cannot be set to ${quoted(given)}: ${reason}`),
      this,
    );
  }
}
