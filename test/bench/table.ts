/** Three significant digits, or a whole number. */
export function figure(value) {
  return value.toLocaleString(
    "en",
    Math.abs(value) >= 100 ? { maximumFractionDigits: 0 } : { maximumSignificantDigits: 3 },
  );
}

export const duration = (ms) => (ms < 1000 ? `${figure(ms)} ms` : `${figure(ms / 1000)} s`);

export const cost = ({ ms, megabytes }) => `${duration(ms)}, ${figure(megabytes)} MB`;

export const goal = (text, holds) => `${text}: ${holds ? "holds" : "**missed**"}`;

export const mean = (values) => values.reduce((sum, value) => sum + value, 0) / values.length;

export const spread = (values) => values.reduce((a, b) => Math.max(a, b)) - values.reduce((a, b) => Math.min(a, b));

/** The rows' keys are the columns. */
export function printTable(caption, rows) {
  const columns = [...new Set(rows.flatMap(Object.keys))];
  const line = (cells) => `| ${cells.join(" | ")} |`;
  const body = rows.map((row) => line(columns.map((column) => row[column] ?? "")));
  console.log([caption, "", line(columns), line(columns.map(() => "---")), ...body, ""].join("\n"));
}
