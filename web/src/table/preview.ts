import { signal } from "@preact/signals";

/** Whether the game master has asked to see the table as the players do. */
export const previewing = signal(false);
