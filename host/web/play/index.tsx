import type { JSX } from "preact";
import type { Studio } from "../studio/studio.ts";
import { ActivityBar } from "./activity.tsx";
import { BoardCard, ConnectCard } from "./board-card.tsx";
import { board, history, isBusy, report, series } from "./connection.ts";
import { LostPad, PassThroughCard } from "./pass-through-card.tsx";
import { ReportView } from "./report.tsx";
import { RunCard } from "./run-card.tsx";
import { SeriesView } from "./series.tsx";
import { StoredCard } from "./stored-card.tsx";
import "./play.css";

export function PlayTab({ studio }: { studio: Studio }): JSX.Element {
  const facts = board.value;
  return (
    <div class="play">
      {/* The board does one job at a time. */}
      <fieldset class="controls stack" disabled={isBusy.value}>
        {facts ? <BoardCard facts={facts} /> : <ConnectCard />}
        {facts && <RunCard facts={facts} studio={studio} />}
        {facts?.name === "pico" && <PassThroughCard studio={studio} />}
        {facts?.stored && <StoredCard stored={facts.stored} studio={studio} />}
      </fieldset>
      <div class="outcome stack">{isBusy.value ? <UnderWay studio={studio} /> : <Over studio={studio} />}</div>
    </div>
  );
}

function UnderWay({ studio }: { studio: Studio }): JSX.Element {
  return (
    <>
      <ActivityBar studio={studio} />
      <LostPad />
      {series.value && <SeriesView shown={series.value} studio={studio} />}
    </>
  );
}

function Over({ studio }: { studio: Studio }): JSX.Element {
  const shown = report.value;
  const earlier = history.value.filter((each) => each !== shown);
  return (
    <>
      {shown ? <ReportView report={shown} studio={studio} /> : <Welcome />}
      {shown?.series && <SeriesView key={shown.series} shown={shown.series} last={shown} studio={studio} />}
      {earlier.length > 0 && (
        <nav class="card row" aria-label="Other runs">
          <h2>Other runs</h2>
          {earlier.map((each) => (
            <button type="button" key={each} onClick={() => (report.value = each)}>
              {each.title}, {each.at}
            </button>
          ))}
        </nav>
      )}
    </>
  );
}

function Welcome(): JSX.Element {
  const steps = [
    ["Connect", "a board, or try all of this on the virtual one."],
    ["Doctor", "checks the link, the console and the timing."],
    ["Calibrate", "finds when the game reads its pad. A match needs it, each time the pad is plugged in."],
    ["Run", "plays the script from the Edit tab, and says whether the console got every frame."],
  ];
  return (
    <section class="card stack welcome" aria-label="How to play">
      <h2>Play a script on a console</h2>
      <ol class="stack">
        {steps.map(([name, text], index) => (
          <li key={name} class={index === 0 && board.value ? "muted" : undefined}>
            <b>{name}</b> {text}
          </li>
        ))}
      </ol>
    </section>
  );
}
