import { type AnyNode, type Function as FunctionNode, type Program, parse } from "acorn";
import { fullAncestor } from "acorn-walk";

/** Rejects a node of the program being compiled. */
export type Refuse = (node: AnyNode, reason: string) => void;

export function parseProgram(code: string): Program {
  return parse(code, { ecmaVersion: "latest", locations: true, sourceFile: "bundle" });
}

/** Visits children before their parent. `ancestors` runs from the parent outward. Property names are not visited. */
export function visit(root: AnyNode, callback: (node: AnyNode, ancestors: AnyNode[]) => void): void {
  fullAncestor(root, (node, _state, path) => callback(node as AnyNode, path.slice(0, -1).reverse() as AnyNode[]));
}

export function contains(root: AnyNode, test: (node: AnyNode) => boolean): boolean {
  let found = false;
  visit(root, (node) => {
    found ||= test(node);
  });
  return found;
}

export function isFunction(node: AnyNode): node is AnyNode & FunctionNode {
  return /^(FunctionDeclaration|FunctionExpression|ArrowFunctionExpression)$/.test(node.type);
}

export function isLoop(node: AnyNode): boolean {
  return /^(For|ForIn|ForOf|While|DoWhile)Statement$/.test(node.type);
}

/** The variable or member that a node changes. */
export function writtenBy(node: AnyNode): AnyNode | undefined {
  if (node.type === "AssignmentExpression") return node.left;
  if (node.type === "UpdateExpression") return node.argument;
  if (node.type === "UnaryExpression" && node.operator === "delete") return node.argument;
  return undefined;
}

/** The `b` of `a.b`. */
export function memberName(node: AnyNode): string | undefined {
  if (node.type !== "MemberExpression" || node.computed) return undefined;
  return node.property.type === "Identifier" ? node.property.name : undefined;
}

/** Turns a node into another, in place, keeping its position in the source. */
export function replace(node: AnyNode, replacement: object): void {
  const { start, end, loc } = node;
  for (const key of Object.keys(node)) Reflect.deleteProperty(node, key);
  Object.assign(node, replacement, { start, end, loc });
}

export function expression(code: string): AnyNode {
  const [statement] = parse(`(${code})`, { ecmaVersion: "latest" }).body;
  return (statement as AnyNode & { type: "ExpressionStatement" }).expression;
}
