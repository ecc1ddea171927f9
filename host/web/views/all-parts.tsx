import type { JSX } from "preact";
import { Charts } from "./charts.tsx";
import { FrameCard } from "./frame-card.tsx";
import { Headline } from "./headline.tsx";
import { Lists } from "./lists.tsx";
import { Paths } from "./paths.tsx";
import { Scrubber } from "./scrubber.tsx";
import { Stick } from "./stick.tsx";
import type { View } from "./view.ts";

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
