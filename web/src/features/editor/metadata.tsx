import { useSignal } from "@preact/signals";
import { t } from "../../language";
import type { Entity, Json } from "../../net";
import type { Table } from "../../table/table";
import { messageOf } from "../../widgets/toasts";
import { Section } from "./fields";

type Metadata = Record<string, Json>;

const EXAMPLE = '{"points": 3}';

/** What `set` must merge into `before` to give the object in `text`. It throws if that is none. */
export function metadataChanges(before: Metadata, text: string): Metadata {
  const after: unknown = JSON.parse(text.trim() || "{}");
  if (typeof after !== "object" || after === null || Array.isArray(after))
    throw new Error(t("It must be an object, such as {example}.", { example: EXAMPLE }));
  return { ...Object.fromEntries(Object.keys(before).map((key) => [key, null])), ...(after as Metadata) };
}

/** A piece's metadata as JSON. Text that is refused stays, with the cause. */
export function MetadataSection({ table, entity }: { table: Table; entity: Entity }) {
  const draft = useSignal<string | undefined>(undefined);
  const problem = useSignal("");
  const apply = async () => {
    try {
      const metadata = metadataChanges(entity.metadata ?? {}, draft.value ?? "");
      const result = await table.client.send({ type: "set", id: entity.id, metadata });
      problem.value = result.ok ? "" : result.message;
      if (result.ok) draft.value = undefined;
    } catch (error) {
      problem.value = t("That is not JSON metadata. {reason}", { reason: messageOf(error) });
    }
  };
  return (
    <Section title={t("Metadata")} closed>
      <textarea
        class="input"
        rows={4}
        spellcheck={false}
        aria-label={t("Metadata as JSON")}
        placeholder={EXAMPLE}
        data-edited={draft.value !== undefined}
        value={draft.value ?? (entity.metadata ? JSON.stringify(entity.metadata, null, 2) : "")}
        onInput={(event) => {
          draft.value = event.currentTarget.value;
        }}
      />
      {problem.value && (
        <p class="problem" role="alert">
          {problem}
        </p>
      )}
      <button type="button" class="button" disabled={draft.value === undefined} onClick={apply}>
        {t("Apply")}
      </button>
    </Section>
  );
}
