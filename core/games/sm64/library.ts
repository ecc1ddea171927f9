export { checkMovieSyncs } from "../../consoles/n64/movie.ts";
export { eventsOf, type FrameDetail, type Sm64Event, Sm64Flag } from "./events.ts";
export { explainSm64Frames, type Sm64FrameExplanation } from "./explain.ts";
export type { Sm64Stop } from "./game.ts";
export { SceneError, type Sm64Platform, type Sm64Scene } from "./scene.ts";
export { type Sm64Input, type Sm64Result, type Sm64State, simulateSm64 } from "./simulate.ts";
export { type Sm64Columns, type Sm64Simulation, simulateSm64Plan } from "./simulate-plan.ts";
export { SM64_ACTIONS, type Sm64Action } from "./subjects.ts";
export { type Sm64Row, sm64RowAt } from "./timeline.ts";
