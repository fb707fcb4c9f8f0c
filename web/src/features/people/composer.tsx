import { useSignal } from "@preact/signals";
import { useLayoutEffect, useRef } from "preact/hooks";
import { t } from "../../language";
import { MAX_CHAT_LENGTH } from "../../net";
import { isDenied } from "../../predict/permit";
import type { Table } from "../../table/table";
import { Icon } from "../../widgets/icon";
import { commandHelp, intentFor } from "./commands";
import { inSeatOrder } from "./roster";
import type { Talk } from "./talk";

/** Who can be spoken to. One who has left stays chosen, so that words for them never go to everyone. */
function listeners({ replica, me }: Table, chosen: string): Map<string, string> {
  const all = new Map([["", t("All", undefined, "everyone")]]);
  if (me.value.team) all.set("team", t("Team {team}", { team: me.value.team }));
  // One of the crowd is whispered to by name, with a command.
  const listed = [...replica.players.values()].filter(({ id, crowd }) => !crowd || id === chosen);
  for (const { id, name } of inSeatOrder(listed)) if (id !== me.value.id) all.set(id, name);
  return all.has(chosen) ? all : all.set(chosen, t("Gone"));
}

/** The field in which a player chats, whispers and rolls. */
export function Composer({ table, talk, sent }: { table: Table; talk: Talk; sent(): void }) {
  table.revision.value;
  const field = useRef<HTMLInputElement>(null);
  const problem = useSignal("");
  const denied = isDenied(table.settings.value, table.me.value, "chat");
  const to = talk.to.value;
  const choices = listeners(table, to);
  const requests = table.side.requests.value;
  useLayoutEffect(() => {
    // On a touch screen the keyboard would cover what the player came to read.
    if (requests > 0 && matchMedia("(any-pointer: fine)").matches) field.current?.focus();
  }, [requests]);
  const say = async () => {
    const text = talk.draft.value.trim();
    if (!text) return;
    const intent = intentFor(text, to, table.replica.players.values());
    problem.value = typeof intent === "string" ? intent : "";
    if (typeof intent === "string") return;
    talk.draft.value = "";
    sent();
    const result = await table.client.send(intent);
    if (result.ok) return;
    talk.draft.value ||= text;
    problem.value = result.message;
  };
  const prompt = to ? t("Only to {name}", { name: choices.get(to) ?? "" }) : t("Say something, or /roll");
  return (
    <>
      {(problem.value || talk.draft.value.startsWith("/")) && (
        <p class={problem.value ? "problem" : "hint"} role={problem.value ? "alert" : undefined}>
          {problem.value || commandHelp}
        </p>
      )}
      <form
        class="row composer"
        onSubmit={(event) => {
          event.preventDefault();
          void say();
        }}
      >
        {choices.size > 1 && (
          <select
            class="input"
            aria-label={t("To", undefined, "to whom")}
            data-private={to !== ""}
            value={to}
            onChange={(event) => {
              talk.to.value = event.currentTarget.value;
            }}
          >
            {[...choices].map(([id, name]) => (
              <option key={id} value={id}>
                {name}
              </option>
            ))}
          </select>
        )}
        <input
          ref={field}
          class="input"
          aria-label={t("Message")}
          placeholder={denied ? t("An owner has turned chat off") : prompt}
          autocomplete="off"
          enterKeyHint="send"
          maxLength={MAX_CHAT_LENGTH}
          readOnly={denied}
          value={talk.draft}
          onInput={(event) => {
            talk.draft.value = event.currentTarget.value;
            problem.value = "";
          }}
        />
        <button
          type="submit"
          class="button square"
          aria-label={t("Send")}
          title={t("Send")}
          disabled={denied}
        >
          <Icon shape={{ outline: "M5 12L3.5 4.5L21 12L3.5 19.5zM5 12h7" }} />
        </button>
      </form>
    </>
  );
}
