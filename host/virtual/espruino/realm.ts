import { STANDARD_GLOBALS, TYPED_ARRAYS } from "../../../core/boards/espruino-built-ins.ts";
import { builtInMembers, REALM, RECEIVER } from "./confinement.ts";
import type { Heap } from "./heap.ts";
import { instrument, METER } from "./instrument.ts";
import type { Meter } from "./meter.ts";
import type { Costs } from "./spec.ts";

type Native = (this: never, ...values: never[]) => unknown;

/** Methods whose time does not grow with their object. */
const CONSTANT_TIME = /^(apply|bind|call|pop|push|subarray|valueOf|hasOwnProperty|[gs]et.*)$/;
/** Methods that walk a string only to find their place in it, a variable at a time. */
const SEEKING = /^(charAt|charCodeAt|slice|startsWith|substr|substring)$/;
const SEARCHING = /^(includes|indexOf|lastIndexOf|split|parse|stringify)$/;
const CHARACTERS_PER_VARIABLE = 10;
const MAX_VIEW_OFFSET = 65535;
/** Scripts this long are firmware, which many boards in one process run. */
const SMALLEST_CACHED_SCRIPT = 2048;

/** Only `eval` gives a script's value, and only code outside a module may use `with`. */
const evaluate = new Function("scope", "code", "return eval(code)");
const scripts = new WeakMap<Costs, Map<string, string>>();

/**
 * A JavaScript world with only those standard built-ins that Espruino gets right, each at Espruino's cost. A browser's
 * worker has no second set of built-ins to strip, so scripts share the host's, and reach them only through this.
 */
export class Realm {
  readonly global: Record<string | symbol, unknown> = {};
  /** Espruino's own globals and the standard ones. As constants they are many times quicker to reach. */
  private constants: Record<string, unknown> = {};
  private readonly substitutes = new Map<unknown, Native | undefined>();
  /** Takes every other name, so that none leads to the host's globals. */
  private readonly scope = new Proxy(this.global, {
    has: () => true,
    get: (global, name) => {
      if (typeof name === "string" && !Object.hasOwn(global, name)) throw new ReferenceError(`${name} is not defined`);
      return global[name];
    },
  });

  constructor(
    private readonly costs: Costs,
    private readonly meter: Meter,
    private readonly heap: Heap,
  ) {
    for (const [native, name] of builtInMembers().functions)
      this.substitutes.set(native, name === undefined ? undefined : this.charged(name, native as Native));
    this.substitutes.set(Uint8Array.prototype.slice, () =>
      meter.violate("a typed array's `slice` gives a plain Array on Espruino"),
    );
  }

  /** Adds Espruino's own globals. */
  define(globals: Record<string, unknown>): void {
    const { global } = this;
    for (const name of Object.keys(STANDARD_GLOBALS)) global[name] = Reflect.get(globalThis, name);
    for (const name of [...TYPED_ARRAYS, "ArrayBuffer"]) global[name] = this.accounted(global[name] as never);
    this.constants = { ...globals, ...global, [METER]: this.meter, [REALM]: this };
  }

  run(code: string): unknown {
    const cache = scripts.get(this.costs) ?? new Map<string, string>();
    const script = cache.get(code) ?? instrument(code, this.costs);
    if (code.length >= SMALLEST_CACHED_SCRIPT) scripts.set(this.costs, cache.set(code, script));
    const confined = `with(scope){const {${Object.keys(this.constants)}}=this;let ${RECEIVER};{${script}\n}}`;
    return evaluate.call(this.constants, this.scope, confined);
  }

  // What confined code calls.

  /** A member's value, as Espruino has it. */
  member(value: unknown): unknown {
    return typeof value === "function" && this.substitutes.has(value) ? this.substitutes.get(value) : value;
  }

  /** The same, ready to be called. */
  method(receiver: unknown, value: unknown): unknown {
    const method = this.member(value);
    return typeof method === "function" ? method.bind(receiver) : method;
  }

  self(value: unknown): unknown {
    return value === globalThis || value === this.constants ? this.global : value;
  }

  /** `typeof` a name that may not be defined. */
  typeOf(read: () => string): string {
    try {
      return read();
    } catch {
      return "undefined";
    }
  }

  /** Makes a script's top-level name a global. One without accessors is a `var`, which `scope` holds itself. */
  declare(name: string, get?: () => unknown, set?: (value: unknown) => void): void {
    if (get) Object.defineProperty(this.global, name, { get, set, configurable: true });
    else if (!Object.hasOwn(this.global, name)) this.global[name] = undefined;
  }

  private charged(name: string, native: Native): Native {
    const { meter, costs } = this;
    const seeking = SEEKING.test(name) ? 1 / CHARACTERS_PER_VARIABLE : 1;
    const share = CONSTANT_TIME.test(name) ? 0 : seeking;
    const perCharacter = SEARCHING.test(name) ? costs.searchedCharacter : costs.element;
    const nanosFor = (value: unknown): number =>
      typeof value === "string" ? value.length * perCharacter : lengthOf(value) * costs.arrayElement;
    const lengthOf = (value: unknown): number => (typeof value === "function" ? 0 : (value as string)?.length || 0);
    const checksRange = /^[gs]et/.test(name);
    return function (this: never, ...values: never[]): unknown {
      let result: unknown;
      try {
        result = Reflect.apply(native, this, values);
      } catch (error) {
        if (checksRange && (error as Error).name === "RangeError")
          meter.violate(`\`${name}\` went out of range, which Espruino lets pass in silence`);
        throw error;
      }
      meter.debt += costs.methodCall + share * nanosFor(this) + nanosFor(values[0]);
      if (name !== "subarray") meter.debt += nanosFor(result);
      return result;
    };
  }

  private accounted(type: Uint8ArrayConstructor): Uint8ArrayConstructor {
    const construct = (_type: unknown, values: [ArrayBuffer, number?, number?]): object => {
      const [source, offset = 0, length] = values;
      const made = new type(...values);
      this.meter.debt += this.costs.nativeCall;
      if (source instanceof ArrayBuffer) {
        if (offset > MAX_VIEW_OFFSET) throw new Error("byteOffset too large (or negative)");
        if (length === 0) this.meter.violate("a view of length 0 covers the rest of its buffer on Espruino");
      } else {
        if (typeof source === "string") throw new Error("Unsupported first argument of type String");
        if (typeof source === "object") this.meter.debt += made.length * this.costs.operation;
        this.heap.allocate(made.byteLength, made.buffer ?? made);
      }
      return made;
    };
    return new Proxy(type, { construct } as ProxyHandler<Uint8ArrayConstructor>);
  }
}
