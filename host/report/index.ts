export { reportCsv } from "./csv.ts";
export { reportHtml } from "./html.ts";
export { type Prediction, type PredictOptions, predict, type ReportSubject } from "./subject.ts";
