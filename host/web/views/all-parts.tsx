import type { JSX } from "preact";
import { Charts } from "./charts.tsx";
import { FrameCard } from "./frame-card.tsx";
import { Lists } from "./lists.tsx";
import { Fix, Prose } from "./panel.tsx";
import { Paths } from "./paths.tsx";
import { Scrubber } from "./scrubber.tsx";
import { Stick } from "./stick.tsx";
import type { View } from "./view.ts";

/** The verdict, and what most needs a look, each with its cause. */
export function Headline(view: View): JSX.Element {
  const { verdict, tone, evidence, lines, tally } = view.summary;
  return (
    <section class={`headline notice ${tone}`} aria-label="Verdict" aria-busy={view.isExplaining}>
      <strong class="badge">{verdict}</strong>
      <div class="reasons">
        {lines.map(({ text, mark }, index) => (
          <p key={index}>
            <Fix mark={mark} view={view} />
            <Prose text={text} playhead={view.playhead} />
          </p>
        ))}
        <p class="caption">
          {tally} Evidence: {evidence}.
        </p>
      </div>
    </section>
  );
}

/** In one, two or three columns, as its width allows. */
export function AllParts(view: View): JSX.Element {
  return (
    <div class="all-parts stack">
      <Headline {...view} />
      {view.data.end > 0 && (
        <>
          <Scrubber {...view} />
          <div class="parts">
            <Paths {...view} />
            <Charts {...view} />
            <div class="now">
              <Stick {...view} />
              <FrameCard {...view} />
            </div>
          </div>
          <Lists {...view} />
        </>
      )}
    </div>
  );
}
