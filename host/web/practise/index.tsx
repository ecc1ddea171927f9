import type { JSX } from "preact";
import type { Studio } from "../studio/studio.ts";

export function PractiseTab(_: { studio: Studio }): JSX.Element {
  return <h2>Practise</h2>;
}
