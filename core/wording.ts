/** Three decimals, which an expectation's default tolerance matches; `?` for what the model does not know. */
export function decimal(value: number): string {
  return Number.isNaN(value) ? "?" : (Math.round(value * 1000) / 1000 + 0).toFixed(3);
}

export function degrees(value: number): string {
  return Number.isNaN(value) ? "?" : `${Number(value.toFixed(2)) % 360}°`;
}

export function frameRange(first: number, last: number): string {
  return first === last ? `${first}` : `${first}-${last}`;
}

export function counted(count: number, singular: string, plural = `${singular}s`): string {
  return `${count} ${count === 1 ? singular : plural}`;
}

/** Joins the parts that have something to say, with a blank line between them. */
export function paragraphs(parts: readonly (string | false | undefined)[]): string {
  return parts.filter(Boolean).join("\n\n");
}

/** Lines of columns, each as wide as its widest cell. */
export function table(rows: readonly (readonly string[])[]): string {
  const widths: number[] = [];
  for (const row of rows)
    for (const [column, cell] of row.entries()) widths[column] = Math.max(widths[column] ?? 0, cell.length);
  const line = (row: readonly string[]): string => row.map((cell, column) => cell.padEnd(widths[column])).join("  ");
  return rows.map((row) => line(row).trimEnd()).join("\n");
}

export function sentence(text: string): string {
  return `${text[0].toUpperCase()}${text.slice(1)}${text.endsWith(".") ? "" : "."}`;
}

/** A piece of the user's file for a message: short, and with control characters spelled out. */
export function quoted(text: string): string {
  return JSON.stringify(text.length > 40 ? `${text.slice(0, 40)}…` : text);
}

const LISTED = 8;

/** Such as `line 4`, or `lines 4, 9, 12 and 30 more`. */
export function listed(noun: string, numbers: readonly number[]): string {
  const all = Float64Array.from(numbers)
    .sort()
    .filter((number, at, sorted) => number !== sorted[at - 1]);
  const rest = all.length > LISTED ? ` and ${all.length - LISTED} more` : "";
  return `${noun}${all.length === 1 ? "" : "s"} ${all.slice(0, LISTED).join(", ")}${rest}`;
}

/** The names whose bits are set, in the table's order. */
export function namesOfBits(bits: number, table: Readonly<Record<string, number>>): string[] {
  return Object.keys(table).filter((name) => bits & table[name]);
}

export const point = (vector: readonly number[]): string => `(${vector.map(decimal).join(", ")})`;
