export async function buildFirmware(): Promise<void> {}
