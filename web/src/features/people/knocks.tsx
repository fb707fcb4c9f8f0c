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
  return (
    <div key={first.id} class="knock panel row" role="alert">
      <p class="grow">
        <strong>{first.name}</strong> is knocking{others.length > 0 && `, and ${others.length} more`}
      </p>
      <button type="button" class="button quiet" onClick={() => answer(table, first, false)}>
        Turn away
      </button>
      <button type="button" class="button primary" onClick={() => answer(table, first, true)}>
        Let in
      </button>
    </div>
  );
}

async function askAboutFirst(table: Table): Promise<void> {
  const [first] = waiting(table);
  if (!first) return;
  const admit = await ask(`${first.name} is knocking`, "The room stays closed to everyone else.", [
    { label: "Turn away", value: false },
    { label: "Let in", value: true, tone: "primary" },
  ]);
  if (admit !== undefined) await answer(table, first, admit);
}

/** Lets an owner answer those who knock at a closed room. Nobody else is told of them. */
export function knocks(table: Table): void {
  table.slots.add("banner", FirstKnock);
  table.actions.add({
    name: "Answer the door",
    group: "Room",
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
      toast({ text: `${first.name} is knocking. Choose “Answer the door” under More in the menu.` });
    announced = first?.id;
  });
}
