import type { Hint } from "../../actions/actions";
import { t } from "../../language";
import { keyCaption } from "../../language/keys";
import type { Table } from "../../table/table";
import { Dialog, openDialog } from "../../widgets/dialog";
import { Icon } from "../../widgets/icon";
import "./help.css";

function Help({ table }: { table: Table }) {
  const { hints, all } = table.actions;
  const lines: Hint[] = [
    ...hints,
    ...all.flatMap(({ name, group, keys, keysAs }) => (keys ? [{ name, group, keys: keysAs ?? keys }] : [])),
  ];
  const groups = [...new Set(lines.map(({ group }) => group))];
  return (
    <Dialog title={t("Controls")} wide>
      <p class="hint">
        {t("Keys act on the piece that you hold or point at, and on all that is selected with it.")}
      </p>
      <div class="help">
        {groups.map((group) => (
          <section key={group}>
            <h3>{group}</h3>
            <dl>
              {lines
                .filter((line) => line.group === group)
                .map(({ name, keys }) => (
                  <div key={name} class="row">
                    <dt class="grow">{name}</dt>
                    {keys.map((key) => (
                      <dd key={key}>
                        <kbd>{keyCaption(key)}</kbd>
                      </dd>
                    ))}
                  </div>
                ))}
            </dl>
          </section>
        ))}
      </div>
    </Dialog>
  );
}

/** Lists every key and gesture that features have registered. */
export function help(table: Table): void {
  const open = () => openDialog(<Help table={table} />);
  table.actions.add({
    name: t("Controls"),
    group: t("Room"),
    icon: "help",
    keys: ["?"],
    menu: "room",
    screenOnly: true,
    order: 70,
    run: open,
  });
  table.slots.add(
    "tools",
    () => (
      <button
        type="button"
        class="button square"
        title={t("Controls (?)")}
        aria-label={t("Controls")}
        onClick={open}
      >
        <Icon shape="help" />
      </button>
    ),
    90,
  );
}
