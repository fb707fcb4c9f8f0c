import type { Intent, Player } from "../../net";

export const commandHelp = "Try /roll 2d6+1, /secret d20, /team hello or /w Name hello.";

/**
 * The intent for what was typed, or else why there is none. `to` is who plain words go to. A command that
 * cannot be read is never said aloud, since it may be a whisper with a slip in it.
 */
export function intentFor(typed: string, to: string, players: Iterable<Player>): Intent | string {
  const [, command, rest] = /^\/(\p{L}+?)(?:\s+|(?=d?\d)|$)(.*)$/iu.exec(typed) ?? [];
  switch (command?.toLowerCase()) {
    case undefined:
      return typed.startsWith("/") ? commandHelp : { type: "chat", text: typed, to: to || undefined };
    case "r":
    case "roll":
      return { type: "rollDice", formula: rest || "d6" };
    case "secret":
      return { type: "rollDice", formula: rest.replace(/^roll/i, "") || "d6", secret: true };
    case "t":
    case "team":
      return { type: "chat", text: rest, to: "team" };
    case "w":
    case "whisper": {
      const [listener] = [...players]
        .filter(({ name }) => `${rest} `.toLowerCase().startsWith(`${name.toLowerCase()} `))
        .sort((a, b) => b.name.length - a.name.length);
      if (!listener) return "Nobody here has that name. Write /w, the whole name and then your words.";
      return { type: "chat", text: rest.slice(listener.name.length), to: listener.id };
    }
  }
  return `There is no command /${command}. ${commandHelp}`;
}
