import type { PollingModel } from "../../core/verify/phases.ts";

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

export function pollingText({ pollMs, refreshMs }: PollingModel): string {
  return `${pollMs} ms polls and ${refreshMs > 0 ? `a ${refreshMs} ms` : "no"} refresh`;
}
