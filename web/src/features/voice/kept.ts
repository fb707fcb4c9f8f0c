import { read, write } from "../../widgets/storage";

/** What a player has chosen in one room. A reload must not open their microphone to more ears. */
export interface Kept {
  muted?: boolean | undefined;
  toTeam?: boolean | undefined;
  /** By player. */
  volumes?: Record<string, number>;
}

export const kept = (room: string): Kept => read<Kept>("sessionStorage", `baize.voice.${room}`) ?? {};

export function keep(room: string, choices: Kept): void {
  write("sessionStorage", `baize.voice.${room}`, { ...kept(room), ...choices });
}
