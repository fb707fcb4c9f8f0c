import { t } from "../language";
import { withSentences } from "../language/load";
import { toast } from "./toasts";

/** Fetches code that most visits never use. If it cannot be had, the player is told of it as `what`. */
export async function onDemand<T>(what: string, fetch: () => Promise<T>): Promise<T | undefined> {
  try {
    return await withSentences(fetch);
  } catch {
    toast({
      text: t("{what} could not be loaded. Reload the page to try again.", { what }),
      tone: "warning",
    });
    return undefined;
  }
}
