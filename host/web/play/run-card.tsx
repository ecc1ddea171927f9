// Plays the editor's script: once, or as a series of attempts.

import { proxy } from "comlink";
import type { JSX } from "preact";
import { SWITCH_LEAD_IN_FRAMES } from "../../../core/consoles/lead-in.ts";
import { parseSweep } from "../../../core/plan/sweep.ts";
import { MAX_WAIT_FRAMES } from "../../../core/plan/waits.ts";
import { MAX_DELAY_US, MIN_DELAY_US } from "../../../core/verify/trace.ts";
import { Card, Choice, Field, type Fields, Tick } from "../studio/form.tsx";
import type { OpenScript, Studio } from "../studio/studio.ts";
import { chosenAnswers } from "./board-card.tsx";
import { guarded, perform } from "./connection.ts";
import { isInputOnly, planRequest, rangeOf, ScriptLine } from "./script.tsx";
import { seriesListener } from "./series.tsx";
import type { BoardFacts } from "./session.ts";

const sweepField = (variable: string): string => `sweep ${variable}`;

function run(open: OpenScript, { text, number, isTicked }: Fields): Promise<void> {
  const { request, source } = planRequest(open, rangeOf(text("range")));
  const delayMs = number("delay");
  const once = {
    ...request,
    leadInFrames: number("leadIn"),
    delayUs: delayMs && Math.round(1000 * delayMs),
    vsync: isTicked("vsync"),
    confirm: isTicked("confirm") ? chosenAnswers.value : undefined,
  };
  const sweeps = (open.script.variables ?? []).flatMap((variable) => {
    const values = text(sweepField(variable));
    return values ? parseSweep(`${variable}=${values}`) : [];
  });
  const repeat = isTicked("forever") ? Infinity : (number("repeat") ?? 1);
  const outcome = text("outcome");
  if (repeat === 1 && sweeps.length === 0 && !outcome)
    return perform(`Run of ${open.script.file}`, "run", once, source);
  const byRumble = outcome === "rumble" ? (rangeOf(text("rumbleFrames")) ?? (true as const)) : undefined;
  const series = { ...once, repeat, sweeps, gapFrames: number("gap"), asks: outcome === "ask", byRumble };
  return perform(`Attempts at ${open.script.file}`, "series", series, source, proxy(seriesListener(once.name)));
}

export function RunCard({ facts, studio }: { facts: BoardFacts; studio: Studio }): JSX.Element {
  const open = studio.script.value;
  const usual = `${SWITCH_LEAD_IN_FRAMES} frames`;
  return (
    <Card title="Run" onSubmit={(fields) => open && guarded("Run", () => run(open, fields))}>
      <div class="row">
        <ScriptLine open={open} />
        <button type="submit" class="primary run" disabled={!open}>
          Run
        </button>
      </div>
      {facts.name === "pico" && <Tick label="Confirm with probes (for no VSYNC)" name="confirm" />}
      <label>
        <input type="checkbox" checked={isInputOnly.value} onChange={() => (isInputOnly.value = !isInputOnly.value)} />
        Verify only the input (for another game)
      </label>
      <details>
        <summary>Repeat and sweep</summary>
        <div class="stack">
          <Field label="Times" name="repeat" placeholder="1" range={[1, 1e9]} />
          <Tick label="Until I stop it" name="forever" />
          {open?.script.variables?.map((variable) => (
            <Field
              key={variable}
              label={`Sweep ${variable}`}
              name={sweepField(variable)}
              placeholder="10:20 or 1,5,9"
            />
          ))}
          {!open?.script.variables?.length && (
            <p class="caption">
              To sweep a number, give the plan a variable: <code>let gap = 3</code>, and then <code>$gap wait</code>.
            </p>
          )}
          <Field label="Gap" name="gap" placeholder={usual} range={[0, MAX_WAIT_FRAMES]} />
          <Choice
            label="Did it work?"
            name="outcome"
            options={{ "": "Do not ask", ask: "Ask me each time", rumble: "Yes, if the game rumbles" }}
          />
          <div class="if-rumble">
            <Field label="In frames" name="rumbleFrames" placeholder="any, or land-land+10" />
          </div>
        </div>
      </details>
      <details>
        <summary>Frames and timing</summary>
        <div class="stack">
          <Field label="Only frames" name="range" placeholder="all, or 100-250" />
          <Field label="Lead-in" name="leadIn" placeholder={`${usual} on a Switch`} range={[0, MAX_WAIT_FRAMES]} />
          <Field
            label="Delay, ms"
            name="delay"
            placeholder="as calibrated"
            range={[MIN_DELAY_US / 1000, MAX_DELAY_US / 1000, 0.001]}
          />
          <Tick label="Lock to VSYNC if it is wired" name="vsync" isOn />
        </div>
      </details>
    </Card>
  );
}
