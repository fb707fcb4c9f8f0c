import { useSignal } from "@preact/signals";
import type { Intent } from "../net";
import type { Table } from "./table";

/** Sends intents from a dialog, which shows a refusal itself because it covers the page's messages. */
export function useRequest({ client }: Table) {
  const message = useSignal<string | undefined>(undefined);
  return {
    async send(intent: Intent): Promise<boolean> {
      message.value = undefined;
      const result = await client.send(intent);
      if (!result.ok) message.value = result.message;
      return result.ok;
    },
    refusal: message.value && (
      <p
        class="problem"
        role="alert"
        ref={(shown) => {
          shown?.scrollIntoView({ block: "nearest" });
        }}
      >
        {message.value}
      </p>
    ),
  };
}
