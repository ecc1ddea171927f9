export async function buildReportPage(): Promise<void> {}
