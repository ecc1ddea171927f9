export { reportCsv } from "../../../core/results/csv.ts";
export { type Prediction, type PredictOptions, predict, type ReportSubject } from "../../../core/results/subject.ts";
export { reportHtml } from "./html.ts";
