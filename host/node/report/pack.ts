import { promisify } from "node:util";
import { gzip } from "node:zlib";
import type { Column } from "../../../core/plots.ts";
import type { PackedReport, PageData, Place, Summary } from "../../../core/results/page-data.ts";

/** The default level saves an eighth of the size, and takes over twice as long. */
const LEVEL = 3;

async function packed(bytes: Uint8Array | string): Promise<string> {
  return (await promisify(gzip)(bytes, { level: LEVEL })).toString("base64");
}

/**
 * The page's data as blocks of gzip in base64: first JSON, and then each column. No text of the user's is left as
 * markup could read it, and columns that are equal, as both sides of a match are, share a block.
 */
export function packBlocks(data: PageData, summary: Summary): Promise<string[]> {
  const columns: Buffer[] = [];
  function place(column: Column): Place {
    const bytes = Buffer.from(column.buffer, column.byteOffset, column.byteLength);
    const known = columns.findIndex((each) => each.equals(bytes));
    return { type: column[Symbol.toStringTag], block: known < 0 ? columns.push(bytes) : known + 1 };
  }
  const quantities = data.quantities
    .filter(({ label }) => label)
    .map(({ predicted, observed, ...quantity }) => ({
      ...quantity,
      predicted: predicted && place(predicted),
      observed: observed && place(observed),
    }));
  const json: PackedReport = { data: { ...data, quantities }, summary };
  return Promise.all([JSON.stringify(json), ...columns].map(packed));
}
