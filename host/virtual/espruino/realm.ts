import { isArrayBuffer } from "node:util/types";
import { type Context, createContext, runInContext, Script } from "node:vm";
import { METHODS, STANDARD_GLOBALS, TYPED_ARRAYS } from "../../../core/boards/espruino-built-ins.ts";
import type { Heap } from "./heap.ts";
import { instrument, METER } from "./instrument.ts";
import type { Meter } from "./meter.ts";
import type { Costs } from "./spec.ts";

type Native = (this: never, ...values: never[]) => unknown;
type Members = Record<string, Native>;

/** Methods whose time does not grow with their object. */
const CONSTANT_TIME = /^(apply|bind|call|pop|push|subarray|valueOf|hasOwnProperty|[gs]et.*)$/;
/** Methods that walk a string only to find their place in it, a variable at a time. */
const SEEKING = /^(charAt|charCodeAt|slice|startsWith|substr|substring)$/;
const SEARCHING = /^(includes|indexOf|lastIndexOf|split|parse|stringify)$/;
const CHARACTERS_PER_VARIABLE = 10;
const MAX_VIEW_OFFSET = 65535;
/** Scripts this long are firmware, which many boards in one process run. */
const SMALLEST_CACHED_SCRIPT = 2048;

const scripts = new WeakMap<Costs, Map<string, Script>>();

function keepOnly(owner: object, names: readonly string[]): void {
  const structural = /^(constructor|prototype|name|length|message|buffer|byteLength|byteOffset)$/;
  for (const name of Object.getOwnPropertyNames(owner))
    if (!names.includes(name) && !structural.test(name)) Reflect.deleteProperty(owner, name);
}

/** A JavaScript world with only those standard built-ins that Espruino gets right, each at Espruino's cost. */
export class Realm {
  readonly global: typeof globalThis;
  /** The constructors as they were, for native functions that account for their own results. */
  readonly types: Pick<typeof globalThis, "Array" | "Uint8Array" | "Uint16Array" | "Uint32Array">;
  private readonly context: Context = createContext();

  constructor(
    private readonly costs: Costs,
    private readonly meter: Meter,
    private readonly heap: Heap,
  ) {
    const global: typeof globalThis = runInContext("globalThis", this.context);
    this.global = global;
    this.types = runInContext("({ Array, Uint8Array, Uint16Array, Uint32Array })", this.context);
    const typedArray = Object.getPrototypeOf(global.Uint8Array);
    for (const [kind, names] of Object.entries(METHODS))
      this.restrict((kind === "TypedArray" ? typedArray : Reflect.get(global, kind)).prototype, names);
    keepOnly(typedArray, []);
    keepOnly(global.ArrayBuffer.prototype, []);
    typedArray.prototype.slice = () => meter.violate("a typed array's `slice` gives a plain Array on Espruino");
    for (const [name, statics] of Object.entries(STANDARD_GLOBALS)) {
      const value = Reflect.get(global, name);
      if (value instanceof global.Object) this.restrict(value, statics);
    }
    for (const name of Object.getOwnPropertyNames(global))
      if (!Object.hasOwn(STANDARD_GLOBALS, name)) Reflect.deleteProperty(global, name);
  }

  /** Adds Espruino's own globals. As constants of the script scope they are many times quicker to reach in Node. */
  define(globals: Record<string, unknown>): void {
    const standard = Object.keys(STANDARD_GLOBALS).filter((name) => !/^(undefined|NaN|Infinity)$/.test(name));
    const all: Record<string, unknown> = { ...globals, [METER]: this.meter };
    for (const name of standard) all[name] = Reflect.get(this.global, name);
    for (const name of [...TYPED_ARRAYS, "ArrayBuffer"]) all[name] = this.accounted(all[name] as never);
    this.context.$globals = all;
    runInContext(`const {${Object.keys(all)}} = $globals; delete this.$globals`, this.context);
  }

  run(code: string): unknown {
    const cache = scripts.get(this.costs) ?? new Map<string, Script>();
    const script = cache.get(code) ?? new Script(instrument(code, this.costs), { filename: "espruino" });
    if (code.length >= SMALLEST_CACHED_SCRIPT) scripts.set(this.costs, cache.set(code, script));
    return script.runInContext(this.context, { displayErrors: false });
  }

  private restrict(owner: Members, names: readonly string[]): void {
    keepOnly(owner, names);
    for (const name of names) owner[name] = this.charged(name, owner[name]);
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
      if (isArrayBuffer(source)) {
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
