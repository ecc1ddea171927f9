// The built-ins that Espruino has and gets right. The build refuses the rest, and the virtual interpreter lacks them.

const names = (list: string): readonly string[] => list.split(" ");

export const TYPED_ARRAYS = names("Uint8Array Int8Array Uint16Array Int16Array Uint32Array Int32Array Float32Array");

/** Standard globals, each with the static members that firmware may use. */
export const STANDARD_GLOBALS: Readonly<Record<string, readonly string[]>> = {
  ...Object.fromEntries(TYPED_ARRAYS.map((name) => [name, []])),
  Array: ["isArray"],
  ArrayBuffer: [],
  Boolean: [],
  DataView: [],
  Error: [],
  Infinity: [],
  isNaN: [],
  JSON: names("parse stringify"),
  Math: names("abs ceil floor max min"),
  NaN: [],
  Object: names("assign keys values"),
  parseInt: [],
  String: ["fromCharCode"],
  undefined: [],
};

/** Espruino's own globals, on every board. */
export const ESPRUINO_GLOBALS = [
  ...names("peek8 peek16 peek32 poke8 poke16 poke32 pinMode digitalRead digitalWrite getTime getSerial atob btoa"),
  ...names("setTimeout setInterval clearTimeout clearInterval require print process global E USB Serial1"),
];

/** Left out on purpose: `toFlatString` and `defrag`, which move flat arrays from under DMA. */
export const E_MEMBERS = names(
  "CRC32 getAddressOf hwRand memoryArea reboot setConsole toArrayBuffer toString toUint8Array",
);

const SHARED_BY_ARRAYS = "every fill filter find findIndex forEach includes indexOf join map reduce reverse some";
const DATA_VIEW_TYPES = names("Int8 Uint8 Int16 Uint16 Int32 Uint32 Float32");

/** The methods of each kind of value. `TypedArray` stands for all of them. */
export const METHODS = {
  Array: names(`${SHARED_BY_ARRAYS} concat pop push shift slice splice toString unshift`),
  DataView: DATA_VIEW_TYPES.flatMap((type) => [`get${type}`, `set${type}`]),
  Function: names("apply bind call"),
  Number: ["toString"],
  Object: names("hasOwnProperty toString valueOf"),
  String: names(
    "charAt charCodeAt concat endsWith includes indexOf lastIndexOf padEnd padStart repeat slice split startsWith substr substring toLowerCase toString toUpperCase trim",
  ),
  TypedArray: names("fill forEach includes indexOf join reduce set subarray"),
} as const;
