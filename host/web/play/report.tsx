// How the latest job went. Each report says whether its board was the virtual one.

import type { JSX } from "preact";
import { useMemo } from "preact/hooks";
import { otherGameAdvice } from "../../../core/formats/script.ts";
import { formatTrace } from "../../../core/formats/trace/trace-file.ts";
import type { Fact } from "../../../core/plots.ts";
import type { BoardName } from "../../../core/verify/trace.ts";
import type { Check } from "../../client/doctor.ts";
import type { Studio } from "../studio/studio.ts";
import { download } from "../studio/workspace.ts";
import { AllParts } from "../views/all-parts.tsx";
import { openingFrame, useView } from "../views/index.tsx";
import { Prose } from "../views/panel.tsx";
import { withPageAdvice } from "./advice.ts";
import type { Report } from "./connection.ts";
import type { JobResult } from "./job.ts";
import type { BoardFacts } from "./session.ts";

export const BOARD_TITLES: Record<BoardName, string> = {
  pico: "Raspberry Pi Pico",
  esp32: "ESP32",
  "espruino-pico": "Espruino Pico",
  swicc: "SwiCC",
  "2wicc": "2wiCC",
};

const CHECK_TONES = { ok: "good", warning: "unsure", fault: "bad" };

export function SourceBadge({ facts }: { facts: BoardFacts }): JSX.Element {
  return <span class={facts.isVirtual ? "badge source" : "caption"}>{facts.evidence}</span>;
}

/** A message of the client's, with its advice in the page's terms. */
export function Worded({ text }: { text: string }): JSX.Element {
  return <Prose text={withPageAdvice(text)} />;
}

export function Facts({ facts }: { facts: readonly Fact[] }): JSX.Element {
  return (
    <dl class="named-facts">
      {facts.map(([name, value]) => [
        <dt key={name}>{name}</dt>,
        <dd key={`${name} value`}>
          <Worded text={value} />
        </dd>,
      ])}
    </dl>
  );
}

function Checks({ checks }: { checks: Check[] }): JSX.Element {
  return (
    <table class="checks">
      <tbody>
        {checks.map(({ status, name, found, advice }) => (
          <tr key={name} class={CHECK_TONES[status]}>
            <td class="toned">{status}</td>
            <td>
              <b>{name}</b>
            </td>
            <td>
              <Worded text={found} />
              {advice && (
                <p class="muted">
                  <Worded text={advice} />
                </p>
              )}
            </td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}

type Run = NonNullable<JobResult["run"]>;

export function RunButtons({ name, result, studio }: Run & { studio: Studio }): JSX.Element {
  const save = async (): Promise<void> => download({ name: `${name}.trace`, data: await formatTrace(result.trace) });
  return (
    <div class="row end">
      <button type="button" onClick={save}>
        Save trace
      </button>
      <button type="button" onClick={() => studio.show(result)}>
        Show in the editor
      </button>
    </div>
  );
}

function RecordingButtons({ text, studio }: { text: string; studio: Studio }): JSX.Element {
  const name = "recording.plan";
  return (
    <div class="row">
      <button type="button" class="primary" onClick={() => studio.open(text, name)}>
        Open the recording
      </button>
      <button type="button" onClick={() => download({ name, data: text })}>
        Save the recording
      </button>
    </div>
  );
}

export function RunView({ result }: Pick<Run, "result">): JSX.Element {
  const view = useView({ result });
  useMemo(() => (view.playhead.frame.value = openingFrame(view.data)), [result]);
  return <AllParts {...view} />;
}

export function ReportView({ report, studio }: { report: Report; studio: Studio }): JSX.Element {
  const { title, board, error, lines = [], facts, checks, run, recording } = report;
  const script = studio.script.value?.script;
  const advice = run && script?.plan.game === run.result.plan.game && otherGameAdvice(run.result, script);
  return (
    <section class="stack" aria-label="Result">
      <div class="card stack" role="status">
        <div class="row">
          <h2>{title}</h2>
          {board && <SourceBadge facts={board} />}
          {run && <RunButtons {...run} studio={studio} />}
        </div>
        {error && (
          <p class="notice bad" role="alert">
            <Worded text={error} />
          </p>
        )}
        {[...lines, ...(advice ? [advice] : [])].map((line) => (
          <p key={line}>
            <Worded text={line} />
          </p>
        ))}
        {recording && <RecordingButtons text={recording} studio={studio} />}
        {facts && <Facts facts={facts} />}
        {checks && <Checks checks={checks} />}
      </div>
      {run && <RunView result={run.result} />}
    </section>
  );
}
