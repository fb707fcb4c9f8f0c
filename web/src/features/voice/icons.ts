const stand = "M5.5 11.5a6.5 6.5 0 0013 0M12 18v3";
const capsule = "M12 3a3 3 0 00-3 3v5.5a3 3 0 006 0V6a3 3 0 00-3-3z";

export const microphoneOn = { outline: capsule + stand };
export const microphoneOff = { outline: `${capsule}${stand}M4 3.5l16 17` };
/** For joining, which must not look like an open microphone. */
export const headphones = {
  outline: "M4 15v-3a8 8 0 0116 0v3M4 14h3.5v6H6a2 2 0 01-2-2zM20 14h-3.5v6H18a2 2 0 002-2z",
};
