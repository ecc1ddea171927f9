import { runInNewContext } from "node:vm";

/** Function bodies that Espruino gets wrong as they stand, or that the toolchain could. `one` is 1, unknown to the build. */
export const HAZARDS = {
  "an operand that a call changes":
    "let x = one; function f() { x = 10; return 1 } x += f(); const y = x; x = one; return [y, x + f()]",
  "a member that a method changes":
    "const o = { n: one, next() { return ++this.n } }; global.o = o; return o.n * 10 + (o.n - o.next())",
  "an operand changed in the same expression": "let a = one; return [a + (a = 5 * one), a + a++]",
  "a variable declared in a branch not taken":
    "function f(n) { if (n > 1) { var x = n } x = 2; return x } f(one); f(one); return typeof global.x",
  "a `let` with no value, in a loop":
    "const r = []; for (let i = 0; i < 2 * one; i++) { let x; if (i === 0) x = 5; r.push(String(x)) } return r",
  "closures over sibling blocks":
    "let f, g; { let q = one; f = () => q++ } { let q = 7 * one; g = () => q++ } return [f(), g(), f()]",
  "a shadowed variable": "let a = one; { let a = 2 * one; a++; global.a = a } return a",
  "a function called above its declaration": "return f(one) + f(2); function f(n) { return n > 0 ? n + f(n - 1) : 0 }",
  "a variable named `of`": "let of = one; of += getTime() > -1; return of + of",
  // biome-ignore lint/suspicious/noTemplateCurlyInString: it is source text
  "a template": "return [`${one}${one + 1}`, `a${`b${SIZE}`}\\n`, `${one}`]",
  "decimal fractions": "return [0.123, 0.007, 1.001].map((x, i) => x === [123, 7, 1001][i] / (1000 * one))",
  "a table that is written to":
    "TABLE.size += one; const alias = NESTED.inner; alias.size = 9; LIST.push(one); return [TABLE.size, NESTED.inner.size, LIST.length]",
  "a parameter named as a constant": "const f = (SIZE) => SIZE + 1; return [f(one), f(2 * one), { SIZE }]",
};

const TOP_LEVEL = "const SIZE = 4, TABLE = { size: 1 }, NESTED = { inner: { size: 1 } }, LIST = [1];";

export const withResult = (body) =>
  `${TOP_LEVEL} function run(one) { ${body} }\nglobal.took = JSON.stringify(run(getTime() > -1 ? 1 : 0));`;

export const inNode = (body) => runInNewContext(withResult(body), { global: {}, getTime: () => 0 });
