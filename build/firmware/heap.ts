import { LEAST_TRACE_BYTES, PACED_BLOCK_BYTES, PACED_PACKET_BYTES } from "../../core/boards/paced-boards.ts";

export interface BoardMemory {
  variables: number;
  bytesPerVariable: number;
  queueBytes: number;
}

/** A bundle runs from flash, but its functions and objects take variables: on real Espruino, one in every 10.3 bytes. */
const CODE_BYTES_PER_VARIABLE = 10;
/** Small blocks each need a name and a header as well. */
const QUEUED_BYTES_PER_VARIABLE = 6;
const CHARACTERS_PER_VARIABLE = 10;
/** As it came, parsed, cut to its base64 and decoded, beside the last reply. */
const COPIES_OF_A_PACKET = 5;

/** An estimate of the most variables that a software-paced board's firmware has in use at once. */
export function variablesNeeded(codeBytes: number, { bytesPerVariable, queueBytes }: BoardMemory): number {
  return Math.ceil(
    codeBytes / CODE_BYTES_PER_VARIABLE +
      (LEAST_TRACE_BYTES + 2 * PACED_BLOCK_BYTES) / bytesPerVariable +
      queueBytes / QUEUED_BYTES_PER_VARIABLE +
      (COPIES_OF_A_PACKET * PACED_PACKET_BYTES * 4) / 3 / CHARACTERS_PER_VARIABLE,
  );
}
