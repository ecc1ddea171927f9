// Rewrites a script so that it meets the host's built-ins only through its `Realm`. This holds our own firmware to
// Espruino's rules; it is no sandbox for hostile code.

import type { AnyNode, MemberExpression, Program } from "acorn";
import { recursive } from "acorn-walk";
import { METHODS, STANDARD_GLOBALS } from "../../../core/boards/espruino-built-ins.ts";

/** The names by which confined code finds its `Realm`, and holds the object of a call for a moment. */
export const [REALM, RECEIVER] = ["$realm", "$receiver"];

/** Puts text around a stretch of the script, outside any that is there. */
export type Wrap = (node: { start: number; end: number }, opening: string, closing: string) => void;

const STRUCTURAL = /^(constructor|prototype|name|length|message|buffer|byteLength|byteOffset)$/;
/** What may stand between an object and its `.` or `[`. */
const BEFORE_ACCESSOR = /(?:[\s)]|\/\/.*|\/\*.*?\*\/)*/y;

interface BuiltInMembers {
  /** Each standard function, with its name if Espruino has it and gets it right. */
  functions: Map<unknown, string | undefined>;
  names: Set<string>;
  /** Getters that Espruino lacks. */
  getters: Set<string>;
}

let members: BuiltInMembers | undefined;

export function builtInMembers(): BuiltInMembers {
  if (members) return members;
  const standard = (name: string): { prototype: object } =>
    name === "TypedArray" ? Object.getPrototypeOf(Uint8Array) : Reflect.get(globalThis, name);
  const owners = [
    ...Object.entries({ ...METHODS, ArrayBuffer: [] }).map(([kind, has]) => [standard(kind).prototype, has]),
    ...Object.entries({ ...STANDARD_GLOBALS, TypedArray: [] }).map(([name, has]) => [standard(name) ?? 0, has]),
  ] as [object, string[]][];
  members = { functions: new Map([[Function, undefined]]), names: new Set(["constructor"]), getters: new Set() };
  for (const [owner, has] of owners)
    for (const [name, { value, get }] of Object.entries(Object.getOwnPropertyDescriptors(owner))) {
      if (STRUCTURAL.test(name)) continue;
      if (get) members.getters.add(name);
      if (typeof value !== "function") continue;
      members.names.add(name);
      if (has.includes(name) || !members.functions.has(value))
        members.functions.set(value, has.includes(name) ? name : undefined);
    }
  return members;
}

/** Follows a walk over a script. */
export class Confinement {
  private readonly called = new Set<AnyNode>();
  private readonly written = new Set<AnyNode>();

  constructor(
    private readonly code: string,
    private readonly wrap: Wrap,
  ) {}

  enter(node: AnyNode): void {
    if (node.type === "CallExpression") this.called.add(node.callee);
    else if (/^(Assignment|For(In|Of))/.test(node.type)) this.written.add(Reflect.get(node, "left"));
    else if (node.type === "UpdateExpression" || (node.type === "UnaryExpression" && node.operator === "delete"))
      this.written.add(node.argument);
  }

  /** `locals` are names that are sure to be defined. */
  leave(node: AnyNode, locals: readonly string[]): void {
    if (node.type === "MemberExpression") this.member(node);
    else if (node.type === "ThisExpression") this.wrap(node, ` ${REALM}.self(`, ")");
    else if (node.type === "NewExpression") this.wrap(node.callee, "(", ")");
    else if (node.type === "UnaryExpression" && node.operator === "typeof" && node.argument.type === "Identifier")
      if (!locals.includes(node.argument.name)) this.wrap(node, ` ${REALM}.typeOf(()=>`, ")");
  }

  private member(node: MemberExpression): void {
    if (this.written.has(node) || node.object.type === "Super") return;
    const { names, getters } = builtInMembers();
    const name: string = Reflect.get(node.property, "name");
    if (!node.computed && !names.has(name)) {
      if (getters.has(name)) this.wrap(node, ` ${REALM}.member(void `, ")");
    } else if (this.called.has(node)) {
      BEFORE_ACCESSOR.lastIndex = node.object.end;
      BEFORE_ACCESSOR.test(this.code);
      this.wrap({ start: node.start, end: BEFORE_ACCESSOR.lastIndex }, `${RECEIVER}=`, `,${RECEIVER}`);
      this.wrap(node, ` ${REALM}.method(`, ")");
    } else this.wrap(node, ` ${REALM}.member(`, ")");
  }
}

/** Statements that make what a script declares at its top level outlive it. */
export function declarationsOf(program: Program): string {
  let statements = "";
  const declare = (id: AnyNode | null | undefined, isVar = false): void => {
    if (id?.type !== "Identifier") return;
    const accessors = isVar ? "" : `,()=>${id.name},${RECEIVER}=>{${id.name}=${RECEIVER}}`;
    statements += `${REALM}.declare("${id.name}"${accessors});`;
  };
  for (const node of program.body) if ("id" in node) declare(node.id);
  recursive(program, undefined, {
    Expression: () => undefined,
    Function: () => undefined,
    VariableDeclaration(node) {
      if (node.kind === "var" || program.body.includes(node))
        for (const { id } of node.declarations) declare(id, node.kind === "var");
    },
  });
  return statements;
}
