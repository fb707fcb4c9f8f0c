import { t } from "../../language";
import type { Entity, Intent } from "../../net";
import { digits, playable, stocked } from "../../table/kinds";
import type { Table } from "../../table/table";
import { takeToPlace } from "../../table/take";
import { askNumber } from "../../widgets/questions";

/** The stackings that gather the selected cards into one pile, and like chips into one stack each. */
function gatherings(table: Table, pointed: Entity): (Intent & { type: "stack" })[] {
  const [isChip, isDeck] = [playable(table, "chip"), playable(table, "deck")];
  const stackable = table.selection.or(pointed).filter(playable(table, "chip", "card", "deck"));
  const rank = (entity: Entity) =>
    Number(isDeck(entity)) * (entity.pile ? 2 : 4) + Number(entity === pointed);
  const bases = new Map<string, string>();
  return stackable
    .sort((a, b) => rank(b) - rank(a))
    .flatMap((entity) => {
      const sort = isChip(entity) ? [entity.prefab, entity.color, entity.value].join() : "cards";
      const onto = bases.get(sort);
      if (onto === undefined) bases.set(sort, entity.id);
      return onto === undefined ? [] : { type: "stack" as const, id: entity.id, onto };
    });
}

async function gather(table: Table, pointed: Entity): Promise<void> {
  let stackings = gatherings(table, pointed);
  // Two cards become a pile with an id of its own, which the rest must name.
  const first = stackings.find(
    ({ onto }) => table.catalog.get(table.replica.entities.get(onto)?.prefab ?? "")?.kind === "card",
  );
  if (first) {
    const pile = await table.send(first);
    if (!pile.ok) return;
    table.selection.toggle(pile.id);
    stackings = stackings
      .filter((stacking) => stacking !== first)
      .map((stacking) => (stacking.onto === first.onto ? { ...stacking, onto: pile.id } : stacking));
  }
  await table.sendEach(stackings, (stacking) => stacking);
}

/** Taking some chips off a stack, and gathering what is selected into stacks. */
export function chips(table: Table): void {
  const group = t("Cards, bags and chips");
  const isStack = stocked(table, 2, "chip");
  table.actions.addForPiece(
    {
      name: t("Pick up so many chips"),
      needs: "take",
      label: () => t("Take some…"),
      group,
      icon: { outline: "M5 8c0-4 14-4 14 0s-14 4-14 0v8c0 4 14 4 14 0V8M5 12c0 4 14 4 14 0" },
      keys: digits,
      keysAs: [t("1 to 9")],
      order: 10,
      applies: isStack,
      async run(stack, key) {
        const field = {
          label: t("How many of {count}", { count: stack.count ?? 1 }),
          value: 1,
          most: stack.count,
        };
        const count = key ? Number(key) : await askNumber(t("Take chips"), t("Take"), field);
        if (count) await takeToPlace(table, stack, { count });
      },
    },
    {
      name: t("Stack the selection"),
      needs: "stack",
      group: t("Selection"),
      icon: { outline: "M12 4l9 4.5-9 4.5-9-4.5zM3 12.5l9 4.5 9-4.5M3 16.5l9 4.5 9-4.5" },
      keys: ["G"],
      order: 8,
      applies: (entity) => gatherings(table, entity).length > 0,
      run: (entity) => gather(table, entity),
    },
  );
}
