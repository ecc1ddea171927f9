export { checkMovieSyncs } from "./movie-sync.ts";
export { SM64_ACTIONS, SM64_SUBJECTS, type Sm64Action } from "./subjects.ts";
