// A series as it comes: its table of values, and each attempt's own result.

import { useSignal } from "@preact/signals";
import type { JSX } from "preact";
import { VERDICT_TONES } from "../../../core/results/page/summary.ts";
import { type Attempt, attemptCsv, attemptText } from "../../../core/results/series/attempt.ts";
import type { SeriesSummary } from "../../../core/results/series/table.ts";
import { sentence } from "../../../core/wording.ts";
import type { Studio } from "../studio/studio.ts";
import { download } from "../studio/workspace.ts";
import { type Series, series } from "./connection.ts";
import type { JobResult } from "./job.ts";
import type { AttemptListener } from "./jobs.ts";
import { Facts, RunButtons, RunView, Worded } from "./report.tsx";

/** Results are kept for the latest attempts, up to about an hour of frames, and for the worst. */
const KEPT_FRAMES = 216_000;
const KEPT_ATTEMPTS = 200;
/** While a series plays, its table shows only the last rows, which fit with no scrolling. */
const ROWS_UNDER_WAY = 8;

export function seriesListener(name: string): AttemptListener {
  const csv: string[] = [];
  return (attempt, isWorst, summary = series.value?.summary as SeriesSummary) => {
    const { kept = [], worst = attempt } = series.value ?? {};
    const room = Math.min(KEPT_ATTEMPTS, KEPT_FRAMES / attempt.result.frames);
    csv.push(attemptCsv(attempt));
    series.value = { name, summary, csv, kept: [attempt, ...kept.slice(0, room)], worst: isWorst ? attempt : worst };
  };
}

function ValuesTable({ cells: [heading, ...rows], isOver }: { cells: string[][]; isOver: boolean }): JSX.Element {
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it.
    <div class="scrolls" tabIndex={0}>
      <table aria-label="Table of attempts">
        <thead>
          <tr>
            {heading.map((title) => (
              <th key={title}>{title}</th>
            ))}
          </tr>
        </thead>
        <tbody>
          {rows.slice(isOver ? 0 : -ROWS_UNDER_WAY).map((row, index) => (
            <tr key={index}>
              {row.map((cell, column) => (
                <td key={column}>{cell}</td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}

interface SeriesProps {
  shown: Series;
  /** How its job ended, once it has. */
  last?: JobResult;
  studio: Studio;
}

export function SeriesView({ shown, last, studio }: SeriesProps): JSX.Element {
  const { name, summary, csv, kept, worst } = shown;
  const { verdict, setUp, cells, facts, notes, lines } = last?.summary ?? summary;
  const isOver = last !== undefined;
  const chosen = useSignal<Attempt>();
  const attempt = chosen.value ?? (isOver ? worst : undefined);
  const choices = [...new Set([...kept, worst, attempt ?? worst])].sort((one, other) => other.number - one.number);
  const choose = (number: number): unknown => (chosen.value = choices.find((each) => each.number === number));
  return (
    <>
      <section class="card stack" aria-label="Attempts">
        <div class={`row ${VERDICT_TONES[verdict]}`}>
          <strong class="badge">{verdict}</strong>
          <b class="grow">{setUp}</b>
          <button type="button" onClick={() => download({ name: `${name}-attempts.csv`, data: csv.join("") })}>
            Save table
          </button>
        </div>
        <ValuesTable cells={cells} isOver={isOver} />
        <Facts facts={facts} />
        {[...notes, sentence(lines.join(" ").replace(/^match: /, ""))].map((line) => (
          <p key={line}>
            <Worded text={line} />
          </p>
        ))}
        {!isOver && <p class="muted">{attemptText(kept[0])}</p>}
      </section>
      {isOver && attempt && (
        <>
          <div class="card row">
            <select aria-label="Attempt" class="grow" onChange={({ currentTarget }) => choose(+currentTarget.value)}>
              {choices.map((each) => (
                <option key={each.number} value={each.number} selected={each === attempt}>
                  {attemptText(each)}
                </option>
              ))}
            </select>
            <RunButtons name={`${name}-${attempt.number}`} result={attempt.result} studio={studio} />
          </div>
          <RunView result={attempt.result} />
        </>
      )}
    </>
  );
}
