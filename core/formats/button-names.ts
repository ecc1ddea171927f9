/** Spells a frame's buttons in the order of `names`. Scripts use few combinations, so each is spelled once. */
export function buttonSpeller(names: Iterable<[string, number]>, separator: string): (buttons: number) => string {
  const entries = [...names];
  const spelled = new Map<number, string>();
  return (buttons: number): string => {
    let text = spelled.get(buttons);
    if (text === undefined) {
      text = entries.flatMap(([name, bit]) => (buttons & bit ? [name] : [])).join(separator);
      spelled.set(buttons, text);
    }
    return text;
  };
}
