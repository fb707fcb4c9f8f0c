import { t } from "../../language";
import type { Intent, Player } from "../../net";

export const commandHelp = t("Try /roll 2d6+1, /secret d20, /team hello or /w Name hello.");

/**
 * People put an @ before a name, and a comma or a colon after it. A name that begins another needs one,
 * or a slip in the longer name would send the words to the wrong person.
 */
function whisper(typed: string, players: Iterable<Player>): Intent | string {
  const begins = (text: string, start: string) =>
    text.slice(0, start.length).toLowerCase() === start.toLowerCase();
  const everyone = [...players].sort((a, b) => b.name.length - a.name.length);
  for (const { id, name } of everyone) {
    for (const called of [name, `@${name}`]) {
      const [, mark, text] = /^([,:，：]|(?=\s|$))(.*)$/.exec(typed.slice(called.length)) ?? [];
      if (text === undefined || !begins(typed, called)) continue;
      const other = everyone.find((player) => begins(player.name, `${name} `))?.name;
      return other && !mark
        ? t("That could be for {name} or {other}. Put a comma after the whole name.", { name, other })
        : { type: "chat", text, to: id };
    }
  }
  return t("Nobody here has that name. Write /w, the whole name and then your words.");
}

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
    case "whisper":
      return whisper(rest, players);
    case "help":
      return commandHelp;
  }
  return `${t("There is no command /{command}.", { command })} ${commandHelp}`;
}
