import type { JSX } from "preact";
import type { Studio } from "../studio/studio.ts";

export function PlayTab(_: { studio: Studio }): JSX.Element {
  return <h2>Play</h2>;
}
