// Rewrites what Espruino would run without complaint, but differently from the standard.

import type { AnyNode, Function as FunctionNode, Program } from "acorn";
import {
  contains,
  expression,
  isFunction,
  memberName,
  parseProgram,
  replace,
  visit,
  writtenBy,
} from "./syntax-tree.ts";

/** Espruino declares a `var` only when it reaches it; a use before that finds, or makes, an outer variable. */
function hoistVariables(owner: AnyNode & FunctionNode, isOutermost: boolean): void {
  if (owner.body.type !== "BlockStatement") return;
  const reach = new Map<string, [start: number, end: number, declaredAt: number]>();
  const uses = new Map<string, number[]>();
  visit(owner.body, (node, ancestors) => {
    if (node.type === "Identifier") uses.set(node.name, [...(uses.get(node.name) ?? []), node.start]);
    if (node.type !== "VariableDeclarator" || node.id.type !== "Identifier" || ancestors.some(isFunction)) return;
    const [declaration, parent] = ancestors;
    const end = /^(BlockStatement|For.*Statement|SwitchCase)$/.test(parent.type) ? parent.end : declaration.end;
    if (!reach.has(node.id.name)) reach.set(node.id.name, [node.end, end, node.start]);
  });
  const early = [...reach].filter(([name, [start, end, declaredAt]]) =>
    uses.get(name)?.some((at) => at !== declaredAt && (at < start || at >= end)),
  );
  const hoisted = early.map(([name]) => name);
  if (isOutermost) {
    // A scope is searched in the order of declaration, so the names used most go first.
    for (const statement of owner.body.body)
      if (statement.type === "FunctionDeclaration") hoisted.push(statement.id.name);
    hoisted.sort((a, b) => (uses.get(b)?.length ?? 0) - (uses.get(a)?.length ?? 0));
  }
  if (hoisted.length > 0) owner.body.body.unshift(parseProgram(`var ${hoisted}`).body[0] as never);
}

/** The name by which writes to a variable or member are recognised. */
function placeName(node: AnyNode | undefined): string | undefined {
  if (node?.type === "Identifier") return node.name;
  if (node?.type === "MemberExpression") return node.computed ? `${placeName(node.object)}[]` : `.${memberName(node)}`;
  if (node?.type === "SequenceExpression") return placeName(node.expressions.at(-1));
  if (node?.type === "ConditionalExpression") return placeName(node.consequent) ?? placeName(node.alternate);
  return node && placeName(writtenBy(node));
}

/** Tells whether running a node may write to a place, itself or through the functions that it calls. */
function writeAnalysis(program: Program): (node: AnyNode, place: string) => boolean {
  const named = new Map<string, AnyNode[]>();
  const asValues: AnyNode[] = [];
  const ownNames = new Set<string | undefined>();
  visit(program, (node, [parent, ...outer]) => {
    if (node.type === "FunctionDeclaration" && node.id)
      named.set(node.id.name, [...(named.get(node.id.name) ?? []), node]);
    else if (isFunction(node)) asValues.push(node);
    if (node.type === "Property" || node.type === "MethodDefinition") ownNames.add(`.${Reflect.get(node.key, "name")}`);
    if (node.type === "VariableDeclarator") ownNames.add(placeName(node.id));
    // The outermost function's parameters are built-ins.
    if (outer.some(isFunction) && isFunction(parent) && parent.params.includes(node as never))
      ownNames.add(placeName(node));
    ownNames.add(placeName(writtenBy(node)));
  });
  const writes = (root: AnyNode, place: string, seen: Set<AnyNode>): boolean => {
    if (seen.has(root)) return false;
    seen.add(root);
    return contains(root, (node) => {
      if (placeName(writtenBy(node)) === place) return true;
      if (node.type !== "CallExpression" && node.type !== "NewExpression") return false;
      const callee = placeName(node.callee);
      const known = callee === undefined ? undefined : named.get(callee);
      const unknown = callee === undefined || callee.endsWith("[]") || ownNames.has(callee);
      const targets = known ?? (unknown ? [...asValues, ...[...named.values()].flat()] : []);
      return targets.some((target) => writes(target, place, seen));
    });
  };
  return (node, place) => writes(node, place, new Set());
}

/** Espruino reads the `x` of `x + f()` and `x += f()` after the call. `[x][0]` takes its value first. */
function fixOperandOrder(program: Program): void {
  const mayWrite = writeAnalysis(program);
  const valueNow = (operand: AnyNode): object => ({
    ...expression("[][0]"),
    object: { type: "ArrayExpression", elements: [structuredClone(operand)] },
  });
  const hazards: AnyNode[] = [];
  visit(program, (node) => {
    if (node.type !== "BinaryExpression" && (node.type !== "AssignmentExpression" || node.operator === "=")) return;
    const place = placeName(node.left);
    if (place && mayWrite(node.right, place)) hazards.push(node);
  });
  for (const node of hazards) {
    if (node.type === "BinaryExpression") node.left = valueNow(node.left) as never;
    if (node.type !== "AssignmentExpression") continue;
    const [operator, left] = [node.operator.slice(0, -1), valueNow(node.left)];
    Object.assign(node, { operator: "=", right: { type: "BinaryExpression", operator, left, right: node.right } });
  }
}

/** Espruino reads `1e3` as a float and rounds `0.123` wrongly; it divides exactly. */
function spellNumbers(program: Program): void {
  visit(program, (node) => {
    if (node.type !== "Literal" || typeof node.value !== "number") return;
    const { value } = node;
    node.raw = String(value);
    const scale = decimalScale(value);
    if (scale !== undefined && scale > 1) replace(node, expression(`${Math.round(value * scale)}/${scale}`));
  });
}

/** The least power of ten that makes a number a safe integer without loss. */
export function decimalScale(value: number): number | undefined {
  const scales = Array.from({ length: 16 }, (_, digits) => Number(`1e${digits}`));
  return scales.find((scale) => value * scale < 2 ** 53 && Math.round(value * scale) / scale === value);
}

export function repair(program: Program): void {
  visit(program, (node, ancestors) => {
    if (isFunction(node)) hoistVariables(node, !ancestors.some(isFunction));
  });
  fixOperandOrder(program);
  spellNumbers(program);
}
