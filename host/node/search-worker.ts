// The other end of a search's thread.

import { parentPort, workerData } from "node:worker_threads";
import { startLane } from "../../core/search/lane.ts";

startLane(workerData.job, workerData.lane).then((steps) => {
  for (const find of steps) if (find) parentPort?.postMessage(find);
});
