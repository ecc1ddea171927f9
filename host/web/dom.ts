type Tag = keyof HTMLElementTagNameMap;

/** Strings become text nodes, so nothing that the user wrote is ever parsed as markup. */
export function element<Name extends Tag>(
  name: Name,
  properties: Partial<HTMLElementTagNameMap[Name]> = {},
  ...children: (Node | string | false | undefined)[]
): HTMLElementTagNameMap[Name] {
  const made = Object.assign(document.createElement(name), properties);
  made.append(...children.filter((child) => child !== false && child !== undefined));
  return made;
}

export function button(text: string, title: string, onclick: () => void): HTMLButtonElement {
  return element("button", { type: "button", title, ariaLabel: title, onclick }, text);
}

/** An entry of a plot's legend. `colour` names a variable of the style sheet. */
export type Key = [label: string, colour: string, shape?: "line" | "wide" | "dashed" | "block"];

export function legend(keys: readonly Key[]): HTMLElement {
  const item = ([label, colourName, shape = "line"]: Key): HTMLElement => {
    const swatch = element("i", { className: shape });
    swatch.style.color = `var(--${colourName})`;
    return element("span", {}, swatch, label);
  };
  return element("span", { className: "legend" }, ...keys.map(item));
}

export function heading(title: string, ...beside: (Node | false)[]): HTMLElement {
  return element("div", { className: "heading" }, element("h2", {}, title), ...beside);
}

export function caption(text = ""): HTMLElement {
  return element("p", { className: "caption" }, text);
}

export function card(id: string, ...children: (Node | false | undefined)[]): HTMLElement {
  return element("section", { id, className: "card" }, ...children);
}

/** A minus that lines up, and no minus before zero. */
export function numberText(value: number, decimals = 3): string {
  const text = Math.abs(value) >= 1e9 ? value.toExponential(3) : `${Number(value.toFixed(decimals)) + 0}`;
  return text.replace("-", "−");
}
