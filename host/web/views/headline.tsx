import type { JSX } from "preact";
import { Fix, Prose } from "./panel.tsx";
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
            <Prose text={text} playhead={view.playhead} /> <Fix mark={mark} view={view} />
          </p>
        ))}
        <p class="caption">
          {tally} Evidence: {evidence}.
        </p>
      </div>
    </section>
  );
}
