import type { AnyNode, Program } from "acorn";
import { E_MEMBERS, METHODS, STANDARD_GLOBALS } from "../../core/boards/espruino-built-ins.ts";
import { decimalScale } from "./repairs.ts";
import { contains, isFunction, memberName, type Refuse, visit, writtenBy } from "./syntax-tree.ts";

const LACKING_SYNTAX: Partial<Record<AnyNode["type"], string>> = {
  ArrayPattern: "destructuring",
  ObjectPattern: "destructuring",
  AssignmentPattern: "a default parameter",
  RestElement: "a rest parameter",
  SpreadElement: "spread",
  ChainExpression: "`?.`",
  LabeledStatement: "a label",
  ForInStatement: "`for...in` (use `Object.keys`)",
  TaggedTemplateExpression: "a tagged template",
  PropertyDefinition: "a class field",
  StaticBlock: "a static block",
  MetaProperty: "`new.target` or `import.meta`",
  ImportExpression: "`import()`",
};

const ALLOWED_METHODS = new Set(Object.values(METHODS).flat());
const STANDARD_METHODS = new Set(
  [Array, String, Number, Object, DataView, ArrayBuffer, Object.getPrototypeOf(Uint8Array)].flatMap((type) =>
    Object.getOwnPropertyNames(type.prototype),
  ),
);

function syntaxFault(node: AnyNode, [parent, grandparent]: AnyNode[]): string | undefined {
  if (isFunction(node) && (node.async || node.generator)) return "an async function or generator";
  if (memberName(writtenBy(node) ?? node) === "length" && writtenBy(node)) return "setting `length`";
  if ("operator" in node && /^(\*\*=?|\|\|=|&&=|\?\?=)$/.test(node.operator)) return `\`${node.operator}\``;
  switch (node.type) {
    case "Literal":
      if (node.regex) return "a regular expression";
      if (node.bigint) return "a BigInt";
      if (typeof node.value === "number" && !decimalScale(node.value)) return `the number ${node.value}`;
      return typeof node.value === "string" && /[\u0100-\uffff]/.test(node.value) ? "text beyond Latin-1" : undefined;
    case "Identifier":
      return node.name === "arguments" ? "`arguments`" : undefined;
    case "Property":
    case "MethodDefinition":
      return node.computed || node.key.type === "PrivateIdentifier" ? "a computed or private key" : undefined;
    case "ClassDeclaration":
    case "ClassExpression":
      return node.superClass ? "`extends`" : undefined;
    case "SwitchStatement":
      return node.cases.slice(0, -1).some(({ test }) => !test) ? "`case` after `default`" : undefined;
    case "SwitchCase":
      return node.test && contains(node.test, hasEffect) ? "a `case` with a side effect" : undefined;
    case "TryStatement":
      return node.finalizer ? "`finally`" : undefined;
    case "AssignmentExpression":
      if (node.operator !== "=" && contains(node.left, hasEffect) && contains(node.right, hasEffect))
        return `side effects on both sides of \`${node.operator}\``;
      return node.left.type === "MemberExpression" && node.left.computed && isValueUsed(node, parent)
        ? "the value of an assignment to an element"
        : undefined;
    case "FunctionDeclaration": {
      const isBody = parent.type === "Program" || (parent.type === "BlockStatement" && isFunction(grandparent));
      const siblings: AnyNode[] = isBody ? parent.body : [];
      const first = siblings.findIndex(({ type }) => type !== "FunctionDeclaration");
      return siblings.slice(0, first < 0 ? undefined : first).includes(node) ? undefined : "a function in a block";
    }
    default:
      return LACKING_SYNTAX[node.type];
  }
}

function hasEffect(node: AnyNode): boolean {
  return node.type === "CallExpression" || writtenBy(node) !== undefined;
}

/** Espruino gives what a typed array stored, where the standard gives what was assigned. */
function isValueUsed(node: AnyNode, parent: AnyNode): boolean {
  if (parent.type === "AssignmentExpression") return parent.right === node;
  return parent.type === "VariableDeclarator" || parent.type === "BinaryExpression";
}

/** The variables that a program declares, and the names that it gives to members. */
function ownNames(program: Program): { variables: Set<string>; members: Set<unknown> } {
  const [variables, members] = [new Set<string>(), new Set<unknown>()];
  const declare = (pattern?: AnyNode | null): void => {
    if (pattern) visit(pattern, (node) => node.type === "Identifier" && variables.add(node.name));
  };
  visit(program, (node) => {
    if (isFunction(node)) node.params.forEach(declare);
    if ("id" in node) declare(node.id);
    if (node.type === "CatchClause") declare(node.param);
    if ("key" in node) members.add(Reflect.get(node.key, "name"));
    members.add(memberName(writtenBy(node) ?? program));
  });
  return { variables, members };
}

/** Refuses whatever Espruino lacks or gets wrong. `globals` are those that the board adds to the standard ones. */
export function checkDialect(program: Program, globals: readonly string[], refuse: Refuse): void {
  const { variables, members } = ownNames(program);
  const builtInFault = (node: AnyNode, parent: AnyNode): string | undefined => {
    if (node.type === "Identifier") {
      const known =
        variables.has(node.name) || globals.includes(node.name) || Object.hasOwn(STANDARD_GLOBALS, node.name);
      return known ? undefined : `\`${node.name}\``;
    }
    const name = memberName(node);
    if (name === undefined || node.type !== "MemberExpression") return undefined;
    const owner = node.object.type === "Identifier" && !variables.has(node.object.name) ? node.object.name : "";
    const statics = owner === "E" ? E_MEMBERS : STANDARD_GLOBALS[owner];
    if (statics)
      return statics.includes(name) || globals.includes(`${owner}.${name}`) ? undefined : `\`${owner}.${name}\``;
    const called = parent.type === "CallExpression" && parent.callee === node;
    const lacking = called ? STANDARD_METHODS.has(name) && !ALLOWED_METHODS.has(name) : name === "BYTES_PER_ELEMENT";
    return lacking && !members.has(name) ? `\`.${name}\`` : undefined;
  };
  visit(program, (node, ancestors) => {
    const fault = syntaxFault(node, ancestors) ?? builtInFault(node, ancestors[0]);
    if (fault) refuse(node, `Espruino lacks or gets wrong ${fault}`);
  });
}
