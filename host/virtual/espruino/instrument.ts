import { type AnyNode, type Function as FunctionNode, parse } from "acorn";
import { base, recursive } from "acorn-walk";
import { Confinement, declarationsOf, type Wrap } from "./confinement.ts";
import type { Costs } from "./spec.ts";

/** The name by which instrumented code finds its `Meter`. */
export const METER = "$meter";

/** A call's scope and a closure made in it refer to each other, so only a collection frees them. */
const VARIABLES_PER_CLOSURE = 12;
/** About how many names the global scope holds, all passed over on the way to a built-in. */
const GLOBAL_NAMES = 12;

/** Code that runs as a whole or not at all. */
interface Stretch {
  nanos: number;
  /** The names in scope, in the order that Espruino searches them. */
  scope: readonly string[];
  closures: { count: number };
}

type Walk = (node: AnyNode, stretch: Stretch) => void;

function namesDeclaredIn(owner: FunctionNode): string[] {
  const names = owner.params.map((parameter) => Reflect.get(parameter, "name"));
  recursive(owner.body, undefined, {
    Function: (node) => void (node.type === "FunctionDeclaration" && names.push(node.id?.name)),
    VariableDeclarator: ({ id }) => void names.push(Reflect.get(id, "name")),
  });
  return [...new Set(names)];
}

/** The characters that Espruino reads in passing over a node. */
const sizeOf = (node?: AnyNode | null): number => (node ? node.end - node.start : 0);

/** Confines a script, and adds to each statement and branch a charge for the time that Espruino would take over it. */
export function instrument(code: string, costs: Costs): string {
  const program = parse(code, { ecmaVersion: 2020 });
  const [before, after] = [new Map<number, string>(), new Map<number, string>()];
  const partialSums = new Set<AnyNode>();
  // Inner nodes are wrapped first.
  const wrap: Wrap = (node, opening, closing) => {
    before.set(node.start, opening + (before.get(node.start) ?? ""));
    after.set(node.end, (after.get(node.end) ?? "") + closing);
  };
  const confinement = new Confinement(code, wrap);
  const charge = (nanos: number): string => `${METER}.debt+=${Math.round(nanos)}`;
  const measure = (node: AnyNode | null | undefined, outer: Stretch): number => {
    const stretch = { ...outer, nanos: 0 };
    if (node) walk(node, stretch);
    return stretch.nanos;
  };
  const branch: Walk = (node, outer) => {
    const nanos = charge(measure(node, outer));
    if (/Statement$|Declaration$/.test(node.type)) wrap(node, `{${nanos};`, "}");
    else wrap(node, `(${nanos},`, ")");
  };
  const sequence = (statements: AnyNode[], outer: Stretch): void => {
    for (const statement of statements) wrap(statement, `;${charge(measure(statement, outer))};`, "");
  };
  const loop = (node: AnyNode & { body: AnyNode }, eachPass: (AnyNode | null | undefined)[], outer: Stretch): void => {
    const header = eachPass.reduce((sum, part) => sum + measure(part, outer), 0);
    outer.nanos += header;
    const nanos = header + measure(node.body, outer) + sizeOf(node) * costs.character;
    wrap(node.body, `{${METER}.loop(${Math.round(nanos)});`, "}");
  };
  const functionBody = (node: FunctionNode, outer: Stretch): void => {
    outer.closures.count++;
    const inner = { nanos: 0, scope: [...namesDeclaredIn(node), ...outer.scope], closures: { count: 0 } };
    walk(node.body, inner);
    const nanos = inner.nanos + costs.call + node.params.length * costs.operation + sizeOf(node.body) * costs.character;
    const garbage = inner.closures.count ? `,${METER}.garbage+=${inner.closures.count * VARIABLES_PER_CLOSURE}` : "";
    if (node.body.type === "BlockStatement")
      wrap({ start: node.body.start + 1, end: node.body.end }, `${charge(nanos)}${garbage};`, "");
    else wrap(node.body, `(${charge(nanos)}${garbage},`, ")");
  };

  const walk: Walk = (node, stretch) => {
    confinement.enter(node);
    price(node, stretch);
    confinement.leave(node, stretch.scope);
  };
  const price: Walk = (node, stretch) => {
    stretch.nanos += /Statement$|^VariableDeclaration$|^Sequence/.test(node.type) ? 0 : costs.operation;
    switch (node.type) {
      case "Identifier": {
        const position = stretch.scope.indexOf(node.name);
        stretch.nanos += costs.scopeEntry * (position < 0 ? stretch.scope.length + GLOBAL_NAMES : position);
        return;
      }
      case "FunctionDeclaration":
      case "FunctionExpression":
      case "ArrowFunctionExpression":
        return functionBody(node, stretch);
      case "BlockStatement":
        return sequence(node.body, stretch);
      case "SwitchCase":
        if (node.test) walk(node.test, stretch);
        return sequence(node.consequent, stretch);
      case "SwitchStatement":
        for (const part of [node.discriminant, ...node.cases]) walk(part, stretch);
        return;
      case "IfStatement":
      case "ConditionalExpression":
        walk(node.test, stretch);
        if (node.alternate) branch(node.alternate, stretch);
        return branch(node.consequent, stretch);
      case "BinaryExpression": {
        const isSum = node.operator === "+";
        // Espruino appends to the result of an earlier `+` in place.
        if (isSum) partialSums.add(node.left);
        walk(node.left, stretch);
        walk(node.right, stretch);
        if (isSum && !partialSums.has(node)) wrap(node, ` ${METER}.sum(`, ")");
        return;
      }
      case "LogicalExpression":
        walk(node.left, stretch);
        return branch(node.right, stretch);
      case "ForStatement":
        if (node.init) walk(node.init, stretch);
        return loop(node, [node.test, node.update], stretch);
      case "WhileStatement":
      case "DoWhileStatement":
        return loop(node, [node.test], stretch);
      case "ForInStatement":
      case "ForOfStatement":
        walk(node.right, stretch);
        return loop(node, [node.left], stretch);
      default:
        walkChildren(node, stretch, node.type);
    }
  };
  // acorn-walk hands some nodes on as another kind, such as a class declaration as "Class".
  const walkChildren = (node: AnyNode, stretch: Stretch, kind: string): void =>
    (base[kind as AnyNode["type"]] as (...values: unknown[]) => void)(
      node,
      stretch,
      (child: AnyNode, _: Stretch, as: string) =>
        child === node ? walkChildren(node, stretch, as) : walk(child, stretch),
    );

  // The script's own statements are charged in advance, so that the last one still gives the script's value.
  const whole = measure(program, { nanos: 0, scope: [], closures: { count: 0 } }) + code.length * costs.character;
  const cuts = [...new Set([0, ...before.keys(), ...after.keys()])].sort((a, b) => a - b);
  const pieces = cuts.map(
    (at, index) => (after.get(at) ?? "") + (before.get(at) ?? "") + code.slice(at, cuts[index + 1]),
  );
  return `void(${charge(whole)});${declarationsOf(program)}${pieces.join("")}`;
}
