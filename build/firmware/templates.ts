import type { Program } from "acorn";
import { replace, visit } from "./syntax-tree.ts";

/** Turns templates into sums of strings: Espruino parses a template's parts anew each time, and `concat` is a slow call. */
export function lowerTemplates(program: Program): void {
  visit(program, (node, [parent]) => {
    if (node.type !== "TemplateLiteral" || parent.type === "TaggedTemplateExpression") return;
    const texts = node.quasis.map(({ value, loc }) => ({ type: "Literal", value: value.cooked, loc }));
    const parts = node.expressions.flatMap((part, index) =>
      texts[index + 1].value ? [part, texts[index + 1]] : [part],
    );
    const sum = (left: object, right: object): object => ({ type: "BinaryExpression", operator: "+", left, right });
    replace(node, parts.reduce(sum, texts[0]));
  });
}
