import type { AnyNode, Program } from "acorn";
import { expression, isFunction, isLoop, type Refuse, replace, visit } from "./syntax-tree.ts";

/** Turns `let` and `const` into `var`: Espruino builds a scope for each block that has them, and closures lose it. */
export function flattenBlockScopes(program: Program, refuse: Refuse): void {
  let renamed = 0;
  visit(program, (node, ancestors) => {
    if (node.type !== "VariableDeclaration" || node.kind === "var") return;
    node.kind = "var";
    const block = ancestors[0].type === "SwitchCase" ? ancestors[1] : ancestors[0];
    const owner = ancestors.findIndex((ancestor) => isFunction(ancestor) || ancestor.type === "Program");
    const inLoop = ancestors.slice(0, owner).some(isLoop);
    for (const declarator of node.declarations) {
      if (declarator.id.type !== "Identifier") continue;
      if (inLoop && !/^For(In|Of)/.test(block.type)) declarator.init ??= expression("void 0") as never;
      const { name } = declarator.id;
      const unique = `${name}$${renamed++}`;
      // esbuild lets no inner variable shadow this one, so each use of the name in the block is a use of it.
      visit(block, (use: AnyNode, within) => {
        if (use.type !== "Identifier" || use.name !== name) return;
        if (inLoop && within.some(isFunction))
          refuse(use, `a closure over the loop's variable \`${name}\`: on Espruino, every pass shares one`);
        if (within[0].type === "Property") within[0].shorthand = false;
        use.name = unique;
      });
    }
  });
}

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
