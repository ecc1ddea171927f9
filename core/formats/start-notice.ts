/** A mod loads the stage or teleports Mario before such a script starts. A pad cannot. */
export function startNotices(file: string, settings: readonly string[]): string[] {
  if (settings.length === 0) return [];
  return [`${file}: only a game mod can set ${settings.join(", ")}. That is left out, so bring Mario there first.`];
}
