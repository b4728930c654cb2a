import type { Task } from "./backend.ts";
import { analyseTask, drawTask, enhanceTask, stagesTask } from "./enhance/tasks.ts";
import { estimateTask } from "./estimate.ts";
import { hogTask } from "./hog.ts";
import { resizeTask } from "./resize.ts";
import { smqtTask } from "./smqt.ts";

/** Every task, so that a worker can find one by its name. */
export const TASKS: readonly Task<never, unknown>[] = [
  analyseTask,
  drawTask,
  enhanceTask,
  stagesTask,
  estimateTask,
  hogTask,
  resizeTask,
  smqtTask,
];
