import type { AnyNode, Function as FunctionNode, Program } from "acorn";
import { expression, isFunction, memberName, replace, visit, writtenBy } from "./syntax-tree.ts";

type Primitive = number | string | boolean;
/** A value known at build time. Objects, arrays and functions are known by the node that makes them. */
type Known = Primitive | AnyNode;
type Arguments = ReadonlyMap<string, Known | undefined>;

/** A longer string costs more to read at each use than a variable costs to look up. */
const LONGEST_INLINED_STRING = 24;
const MAX_DEPTH = 64;

const isNode = (value: Known | undefined): value is AnyNode => typeof value === "object";
const isPrimitive = (value: Known | undefined): value is Primitive => value !== undefined && !isNode(value);

function returnedBy({ body }: FunctionNode): AnyNode | undefined {
  if (body.type !== "BlockStatement") return body;
  const [first] = body.body;
  return (first?.type === "ReturnStatement" && first.argument) || undefined;
}

function member(container: AnyNode, key: Primitive): Known | undefined {
  if (container.type === "ArrayExpression") {
    if (container.elements.some((element) => element?.type === "SpreadElement")) return undefined;
    return key === "length" ? container.elements.length : (container.elements[Number(key)] ?? undefined);
  }
  if (container.type !== "ObjectExpression") return undefined;
  let found: AnyNode | undefined;
  for (const property of container.properties) {
    if (property.type !== "Property" || property.computed || property.kind !== "init") return undefined;
    const name = property.key.type === "Literal" ? property.key.value : Reflect.get(property.key, "name");
    if (String(name) === String(key)) found = property.value;
  }
  return found;
}

/** Evaluates expressions over the top-level variables that never change. esbuild lets nothing shadow their names. */
class Constants {
  private readonly definitions = new Map<string, AnyNode>();

  constructor(program: Program) {
    for (const statement of program.body) {
      if (statement.type === "FunctionDeclaration") this.definitions.set(statement.id.name, statement);
      if (statement.type === "VariableDeclaration")
        for (const { id, init } of statement.declarations)
          if (id.type === "Identifier" && init) this.definitions.set(id.name, init);
    }
    const changing: string[] = [];
    visit(program, (node, ancestors) => {
      if (node.type === "Identifier" && this.definitions.has(node.name) && this.mayChange(node, ancestors))
        changing.push(node.name);
    });
    for (const name of changing) this.definitions.delete(name);
  }

  valueOf(node: AnyNode, scope: Arguments = new Map(), depth = 0): Known | undefined {
    if (depth > MAX_DEPTH) return undefined;
    const inner = (child: AnyNode): Known | undefined => this.valueOf(child, scope, depth + 1);
    const outer = (child?: Known): Known | undefined =>
      isNode(child) ? this.valueOf(child, undefined, depth + 1) : child;
    switch (node.type) {
      case "Literal":
        return /^(number|string|boolean)$/.test(typeof node.value) ? (node.value as Primitive) : undefined;
      case "Identifier":
        return scope.has(node.name) ? scope.get(node.name) : outer(this.definitions.get(node.name));
      case "UnaryExpression":
        return operate([inner(node.argument)], `${node.operator} a`);
      case "BinaryExpression":
      case "LogicalExpression":
        return node.operator.startsWith("in")
          ? undefined
          : operate([inner(node.left), inner(node.right)], `a ${node.operator} b`);
      case "ConditionalExpression": {
        const test = inner(node.test);
        return isPrimitive(test) ? inner(test ? node.consequent : node.alternate) : undefined;
      }
      case "MemberExpression": {
        const [container, key] = [inner(node.object), memberName(node) ?? inner(node.property)];
        if (typeof container === "string" && key === "length") return container.length;
        // Only a definition's members are free of side effects that dropping the rest would lose.
        const named = node.object.type === "Identifier" || node.object.type === "MemberExpression";
        return named && isNode(container) && isPrimitive(key) ? outer(member(container, key)) : undefined;
      }
      case "CallExpression": {
        const callee = node.callee.type === "Identifier" ? inner(node.callee) : undefined;
        if (!isNode(callee) || !isFunction(callee) || callee.async || callee.generator) return undefined;
        const [result, values] = [returnedBy(callee), node.arguments.map(inner)];
        if (!result || !values.every(isPrimitive)) return undefined;
        const bound = callee.params.map((name, index) => [Reflect.get(name, "name"), values[index]] as const);
        const value = this.valueOf(result, new Map(bound), depth + 1);
        return isPrimitive(value) ? value : undefined;
      }
      default:
        return isFunction(node) || /^(Object|Array)Expression$/.test(node.type) ? node : undefined;
    }
  }

  /** Whether this use of a variable writes to it, or lets go of an object in it that others could write to. */
  private mayChange(variable: AnyNode, ancestors: AnyNode[]): boolean {
    let used = variable;
    let value = this.valueOf(variable);
    for (const parent of ancestors) {
      if (parent.type === "VariableDeclarator" && parent.id === used) return false;
      if (writtenBy(parent) === used || (parent.type === "ForOfStatement" && parent.left === used)) return true;
      const container = isNode(value) && !isFunction(value) ? value : undefined;
      if (parent.type !== "MemberExpression" || parent.object !== used) return container !== undefined;
      if (!container) return false;
      const next = ancestors[ancestors.indexOf(parent) + 1];
      if (next.type === "CallExpression" && next.callee === parent) return true;
      if (parent.computed && !isPrimitive(this.valueOf(parent.property)) && holdsContainers(container)) return true;
      [used, value] = [parent, this.valueOf(parent)];
    }
    return false;
  }
}

function holdsContainers(container: AnyNode): boolean {
  let count = 0;
  visit(container, (node) => {
    if (/^(Object|Array)Expression$/.test(node.type)) count++;
  });
  return count > 1;
}

function operate(operands: (Known | undefined)[], formula: string): Primitive | undefined {
  return operands.every(isPrimitive) ? new Function("a", "b", `return ${formula}`)(...operands) : undefined;
}

function worthInlining(value: Known | undefined): value is Primitive {
  if (typeof value === "string") return value.length <= LONGEST_INLINED_STRING;
  return typeof value === "boolean" || (Number.isSafeInteger(value) && !Object.is(value, -0));
}

/** Replaces each constant expression by its value: Espruino searches its scopes by name at every use of a variable. */
export function inlineConstants(program: Program): void {
  const constants = new Constants(program);
  const values = new Map<AnyNode, Primitive>();
  visit(program, (node, [parent]) => {
    if (node.type === "Literal" || (parent?.type === "VariableDeclarator" && parent.id === node)) return;
    const value = constants.valueOf(node);
    if (!worthInlining(value)) return;
    values.set(node, value);
    if (parent.type === "Property") parent.shorthand = false;
  });
  for (const [node, value] of values) replace(node, expression(JSON.stringify(value)));
}
