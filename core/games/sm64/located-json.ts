// JSON as people write it, with comments and trailing commas. Acorn parses it, for the positions; nothing is run.
import { type Expression, getLineInfo, type ObjectExpression, parse, type SpreadElement } from "acorn";
import { InputError, type SourceLocation } from "../../errors.ts";
import { quoted } from "../../wording.ts";

const MAX_DEPTH = 16;
/** An opening brace alone would start a block. */
const PREFIX = "_=";

export interface LocatedJson {
  value: unknown;
  /** Where the value that these keys lead to stands. */
  locate(path: readonly (string | number)[]): SourceLocation;
}

export function parseLocatedJson(text: string, file: string): LocatedJson {
  const at = (offset: number): SourceLocation => {
    const { line, column } = getLineInfo(text, Math.max(offset - PREFIX.length, 0));
    return { file, line, column: column + 1 };
  };
  const refuse = (offset: number, reason: string): never => {
    throw new InputError(at(offset), `not valid JSON: ${reason}`);
  };
  const unexpected = (offset: number): never => {
    const found = /\S[^\n]{0,15}/.exec(text.slice(offset - PREFIX.length))?.[0];
    return refuse(offset, found ? `unexpected ${quoted(found)}` : "it ends too early");
  };

  function fieldsOf({ properties }: ObjectExpression): Map<string, Expression> {
    const fields = new Map<string, Expression>();
    for (const property of properties) {
      if (property.type !== "Property" || property.computed) return unexpected(property.start);
      const { key } = property;
      const name = key.type === "Identifier" ? key.name : `${dataOf(key, 0)}`;
      if (fields.has(name)) refuse(key.start, `the key ${quoted(name)} is given twice`);
      fields.set(name, property.value);
    }
    return fields;
  }

  function dataOf(node: Expression | SpreadElement, depth: number): unknown {
    if (depth > MAX_DEPTH) refuse(node.start, `it is nested more than ${MAX_DEPTH} deep`);
    if (node.type === "Literal" && !node.regex && !node.bigint) return node.value;
    if (node.type === "UnaryExpression" && node.operator === "-" && node.argument.type === "Literal")
      return typeof node.argument.value === "number" ? -node.argument.value : unexpected(node.start);
    if (node.type === "ArrayExpression")
      return node.elements.map((item) => (item ? dataOf(item, depth + 1) : refuse(node.start, "two commas in a row")));
    if (node.type === "ObjectExpression")
      return Object.fromEntries([...fieldsOf(node)].map(([key, field]) => [key, dataOf(field, depth + 1)]));
    // `[1] [2]` reads as an index, and `1 -2` as a subtraction.
    if (node.type === "MemberExpression") refuse(node.object.end, "a comma is missing");
    if (node.type === "BinaryExpression" && node.operator === "-") refuse(node.left.end, "a comma is missing");
    return unexpected(node.start);
  }

  function parseRoot(): Expression {
    try {
      // As a module, so that 010 is refused and not read as octal.
      const [first, second] = parse(PREFIX + text, { ecmaVersion: 2020, sourceType: "module" }).body;
      if (second) unexpected(second.start);
      if (first.type === "ExpressionStatement" && first.expression.type === "AssignmentExpression")
        return first.expression.right;
      return refuse(first.end, "there is more than one value");
    } catch (error) {
      if (!(error instanceof SyntaxError)) throw error;
      const { pos, message } = error as SyntaxError & { pos: number };
      return message.startsWith("Not enough stack") ? refuse(pos, "it is nested too deep") : unexpected(pos);
    }
  }

  const root = parseRoot();
  return {
    value: dataOf(root, 0),
    locate(path): SourceLocation {
      let node: Expression | SpreadElement = root;
      for (const key of path)
        if (node.type === "ObjectExpression") node = fieldsOf(node).get(`${key}`) ?? node;
        else if (node.type === "ArrayExpression") node = node.elements[Number(key)] ?? node;
      return at(node.start);
    },
  };
}
