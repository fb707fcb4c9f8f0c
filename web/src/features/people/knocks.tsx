import { rich, t } from "../../language";
import type { Knock } from "../../net";
import type { Table } from "../../table/table";
import { ask } from "../../widgets/dialog";
import { toast } from "../../widgets/toasts";
import "./knocks.css";

const waiting = (table: Table) => [...table.replica.records("knocks").values()];
const answer = (table: Table, { id }: Knock, admit: boolean) =>
  table.send({ type: "answerKnock", id, admit });

/** One knock at a time, however many there are. */
function FirstKnock({ table }: { table: Table }) {
  table.revision.value;
  const [first, ...others] = waiting(table);
  if (!first) return null;
  const name = <strong>{first.name}</strong>;
  return (
    <div key={first.id} class="knock panel row" role="alert">
      <p class="grow">
        {others.length > 0
          ? rich("{name} is knocking, and {count} more", { name, count: others.length })
          : rich("{name} is knocking", { name })}
      </p>
      <button type="button" class="button quiet" onClick={() => answer(table, first, false)}>
        {t("Turn away")}
      </button>
      <button type="button" class="button primary" onClick={() => answer(table, first, true)}>
        {t("Let in")}
      </button>
    </div>
  );
}

async function askAboutFirst(table: Table): Promise<void> {
  const [first] = waiting(table);
  if (!first) return;
  const admit = await ask(
    t("{name} is knocking", { name: first.name }),
    t("The room stays closed to everyone else."),
    [
      { label: t("Turn away"), value: false },
      { label: t("Let in"), value: true, tone: "primary" },
    ],
  );
  if (admit !== undefined) await answer(table, first, admit);
}

/** Lets an owner answer those who knock at a closed room. Nobody else is told of them. */
export function knocks(table: Table): void {
  table.slots.add("banner", FirstKnock);
  table.actions.add({
    name: t("Answer the door"),
    group: t("Room"),
    icon: "people",
    menu: "headset",
    order: 0,
    applies: () => waiting(table).length > 0,
    run: () => askAboutFirst(table),
  });
  // A headset shows no banner.
  let announced: string | undefined;
  table.replica.on("updated", () => {
    const first = table.client.me?.device === "vr" ? waiting(table)[0] : undefined;
    if (first && first.id !== announced)
      toast({
        text: t("{name} is knocking. Choose “Answer the door” under More in the menu.", { name: first.name }),
      });
    announced = first?.id;
  });
}
