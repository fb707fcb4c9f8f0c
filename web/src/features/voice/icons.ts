const stand = "M5.5 11.5a6.5 6.5 0 0013 0M12 18v3";
const capsule = "M12 3a3 3 0 00-3 3v5.5a3 3 0 006 0V6a3 3 0 00-3-3z";

export const microphoneOn = { outline: capsule + stand };
export const microphoneOff = { outline: `${capsule}${stand}M4 3.5l16 17` };
