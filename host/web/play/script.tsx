// The editor's script, as the board's jobs take it.

import { signal } from "@preact/signals";
import { proxy } from "comlink";
import type { JSX } from "preact";
import { padNamed } from "../../../core/consoles/index.ts";
import { FramestickError } from "../../../core/errors.ts";
import { assertAllPlayable, joinedScript, requirementsOf, withValues } from "../../../core/formats/joined-script.ts";
import { inGame } from "../../../core/formats/read.ts";
import { type PlaceRange, parsePlaceRange, RANGE_FORMS } from "../../../core/plan/labels.ts";
import { counted } from "../../../core/wording.ts";
import type { OpenScript } from "../studio/studio.ts";
import { padFor } from "./board-card.tsx";
import type { PlanForPad, PlanRequest } from "./jobs.ts";

/** Set for a script of some other game, whose runs and stored plans are then held to no prediction. */
export const isInputOnly = signal(false);

/** A file's name without its folders or its ending. */
export const stemOf = (file: string): string => file.replace(/^.*[\\/]|(?<=.)\.[^.]*$/g, "");

export function rangeOf(text?: string): PlaceRange | undefined {
  const range = text === undefined ? undefined : parsePlaceRange(text);
  if (text !== undefined && !range) throw new FramestickError(RANGE_FORMS);
  return range;
}

/** It holds on to the script as it is now, so that an edit cannot change a series that is under way. */
export function planRequest(
  { script, setting }: OpenScript,
  range?: PlaceRange,
): { request: PlanRequest; source: PlanForPad } {
  const played = isInputOnly.value ? inGame(script.plan, "none", script.file) : script.plan;
  const joined = joinedScript([{ ...script, plan: played }], { range }, setting);
  const { file, plan } = joined;
  const source: PlanForPad = async (values, pad) => {
    const swept = Object.keys(values).length > 0 ? await withValues(joined, values, { range }, setting) : joined;
    assertAllPlayable(swept, padNamed(pad));
    return swept.plan;
  };
  const request = {
    name: stemOf(file),
    console: plan.console,
    pad: padFor(plan.console),
    notes: requirementsOf(joined),
  };
  return { request: { ...request, setting }, source: proxy(source) };
}

export function ScriptLine({ open }: { open?: OpenScript }): JSX.Element {
  if (!open) return <p class="grow muted">The script in the Edit tab has a fault, or is still being read.</p>;
  const { file, plan } = open.script;
  return (
    <p class="grow">
      <b>{file}</b> <span class="muted">{counted(plan.frames.length, "frame")}</span>
    </p>
  );
}
