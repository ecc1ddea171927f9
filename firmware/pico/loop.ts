import type { AboutPlan, Loop } from "../../core/link/messages.ts";
import type { StoredFile } from "../../core/link/stored-file.ts";
import { storedBlock } from "../commands.ts";
import { type SpanSource, unpackBlock } from "../player.ts";
import type { Store } from "../store.ts";
import { FIELDS } from "./arena.ts";
import { Field } from "./memory-map.ts";

/** The player takes one block in six frames, so a short plan must be given several rounds at a time. */
const MOST_ROUNDS_AT_ONCE = 16;
const SHORT_PLAN_BYTES = 1024;

/** A stored plan's spans, round after round. Only the last round keeps the span that ends the plan. */
export function loopedSpans(store: Store, file: StoredFile<AboutPlan>): SpanSource {
  store.verify(file);
  let roundsLeft = (file.entry.about.loop as Loop).times || Infinity;
  let at = 0;
  return () => {
    if (at >= file.entry.bytes) return undefined;
    const block = storedBlock(store, file, at);
    const spans = unpackBlock(block);
    at += block.length;
    if (at < file.entry.bytes || roundsLeft === 1) return spans;
    const size = spans.byteLength - peek32(FIELDS + Field.stateBytes) - 1;
    const fitting = at === block.length ? Math.floor(SHORT_PLAN_BYTES / size) : 1;
    const rounds = Math.min(fitting || 1, MOST_ROUNDS_AT_ONCE, roundsLeft - 1);
    const joined = new Uint8Array(rounds * size);
    const round = new Uint8Array(spans).subarray(0, size);
    for (let to = 0; to < joined.length; to += size) joined.set(round, to);
    roundsLeft -= rounds;
    at = 0;
    return size ? joined.buffer : undefined;
  };
}
