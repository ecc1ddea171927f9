// The plans in the board's flash, which its button plays with no computer.

import type { JSX } from "preact";
import { loopText } from "../../../core/results/waits.ts";
import { counted } from "../../../core/wording.ts";
import type { StoredFiles, StoredPlan } from "../../client/boards/board.ts";
import { MAX_LOOP_GAP_FRAMES, MAX_LOOP_TIMES, ownFrames, playingTime, storedName } from "../../client/stored-plans.ts";
import { Card, Field, type Fields, Tick } from "../studio/form.tsx";
import type { OpenScript, Studio } from "../studio/studio.ts";
import { guarded, perform } from "./connection.ts";
import { planRequest, stemOf } from "./script.tsx";

function upload(open: OpenScript, { text, number, isTicked }: Fields): Promise<void> {
  const { request, source } = planRequest(open);
  const times = isTicked("forever") ? undefined : (number("times") ?? 1);
  const loop = times === 1 ? undefined : { times, gapFrames: number("gap") };
  const name = text("name") ?? storedName(request.name);
  return perform(
    `Upload of ${open.script.file}`,
    "upload",
    { ...request, name, loop, force: isTicked("force") },
    source,
  );
}

function PlanRow({ plan, isNewest }: { plan: StoredPlan; isNewest: boolean }): JSX.Element {
  const { name, pad, loop } = plan;
  const frames = ownFrames(plan);
  return (
    <li class="row">
      <div class="grow">
        <b>{name}</b>
        <p class="caption">
          {counted(frames, "frame")}, {playingTime(frames, pad)}, {pad} pad.
          {isNewest && ` The button plays this one${loop ? ` ${loopText(loop)}` : ""}.`}
        </p>
      </div>
      <button
        type="button"
        aria-label={`Play ${name}`}
        onClick={() => perform(`Run of the stored ${name}`, "playStored", name)}
      >
        Play
      </button>
      <button type="button" aria-label={`Remove ${name}`} onClick={() => perform("Remove", "remove", name)}>
        Remove
      </button>
    </li>
  );
}

export function StoredCard({ stored, studio }: { stored: StoredFiles; studio: Studio }): JSX.Element {
  const { plans, freeBytes, traceBytes } = stored;
  const open = studio.script.value;
  return (
    <Card title="Stored plans" onSubmit={(fields) => open && guarded("Upload", () => upload(open, fields))}>
      <p class="muted">
        The board's button plays the newest, with no computer. {Math.floor(freeBytes / 1024)} KB free.
      </p>
      <ul class="plans" hidden={plans.length === 0}>
        {plans.map((plan, index) => (
          <PlanRow key={plan.name} plan={plan} isNewest={index === plans.length - 1} />
        ))}
      </ul>
      <div class="row">
        <button type="submit" disabled={!open}>
          Upload the script
        </button>
        {traceBytes > 0 && (
          <button type="button" onClick={() => perform("The button's last run", "lastRun")}>
            Judge the last run
          </button>
        )}
      </div>
      <details>
        <summary>Name and loop</summary>
        <div class="stack">
          <Field label="Name" name="name" placeholder={open && storedName(stemOf(open.script.file))} />
          <Field label="Rounds" name="times" placeholder="1" range={[1, MAX_LOOP_TIMES]} />
          <Tick label="Until the button is pressed again" name="forever" />
          <Field label="Gap" name="gap" placeholder="as the lead-in" range={[0, MAX_LOOP_GAP_FRAMES]} />
          <Tick label="Store it even if the pad changes it" name="force" />
        </div>
      </details>
    </Card>
  );
}
