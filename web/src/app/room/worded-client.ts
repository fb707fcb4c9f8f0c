import { t } from "../../language";
import { hostSentence } from "../../language/host";
import { Client, type Intent, type PastResult, type Result, type Seek } from "../../net";

/** What the SDK and the server's transport say of a connection, which has no keys. */
const unkeyed = new Map([
  ["The server has gone silent.", t("The server has gone silent.")],
  ["The server did not answer.", t("The server did not answer.")],
  ["The server is restarting.", t("The server is restarting.")],
  ["Connecting took too long.", t("Connecting took too long.")],
  ["Your connection fell too far behind the table.", t("Your connection fell too far behind the table.")],
  ["You are not connected to the room.", t("You are not connected to the room.")],
  ["You were away too long, and joined anew.", t("You were away too long, and joined anew.")],
]);

/** A refusal or a bye, with its message in the player's language. */
export function translated<T extends { key?: string; message: string }>(no: T): T {
  return { ...no, message: unkeyed.get(no.message) ?? hostSentence(no, no.message) };
}

/** A client whose refusals are in the player's language, so that the page can show any `message` as it is. */
export class WordedClient extends Client {
  override send<Type extends Intent["type"]>(intent: Intent & { type: Type }): Promise<Result<Type>> {
    // The caller gets the SDK's own promise, so that it hears of the result no later than with a plain client.
    const answer = super.send<Type>(intent);
    void answer.then((result: Result) => result.ok || Object.assign(result, translated(result)));
    return answer;
  }

  override async past(seek: Seek): Promise<PastResult> {
    const result = await super.past(seek);
    return result.ok ? result : translated(result);
  }
}
