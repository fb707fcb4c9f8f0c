import { t } from "../../language";
import type { Entity } from "../../net";
import { mayChange } from "../../predict/gate";
import { playable, type Test } from "../../table/kinds";
import type { Table } from "../../table/table";
import { askForm } from "../../widgets/questions";

async function setFace(table: Table, die: Entity): Promise<void> {
  const numbers = (table.catalog.get(die.prefab)?.faces ?? [])
    .map(({ value }) => value)
    .sort((a, b) => a - b);
  const wording = (number: number) => String(die.values?.[number - 1] ?? number) || t("blank");
  const answer = await askForm(
    t("Set “{name}”", { name: table.nameOf(die) }),
    t("Set"),
    <label class="field">
      <span>{t("Face. The log says that it was set, and not rolled.")}</span>
      <select class="input" name="face">
        {numbers.map((number) => (
          <option key={number} value={number} selected={wording(number) === String(die.value ?? die.face)}>
            {wording(number)}
          </option>
        ))}
      </select>
    </label>,
  );
  if (answer) await table.send({ type: "setDie", id: die.id, face: Number(answer.get("face")) });
}

/** Rolling dice and flipping what lies flat: one piece, all that is selected, or all that is held. */
export function tossing(table: Table): void {
  const { pointer, selection, catalog, replica } = table;
  const isDie = playable(table, "die");
  const flips: Test = (entity) =>
    mayChange(table.sight) &&
    !entity.locked &&
    !isDie(entity) &&
    (!catalog.get(entity.prefab)?.upright || entity.hideWhenFaceDown === true);
  const those = (entity: Entity, test: Test) => {
    const held = pointer.carries.peek().flatMap(({ grip }) => replica.entities.get(grip.target) ?? []);
    // While a card is on its way out of a deck, the deck is still what is pointed at.
    return (held.length > 0 || pointer.busy ? held : selection.or(entity)).filter(test);
  };
  const roll = (die: Entity) => table.sendEach(those(die, isDie), ({ id }) => ({ type: "roll", id }));
  const flip = (entity: Entity) => {
    const pieces = those(entity, flips);
    for (const carry of pointer.carries.peek()) {
      if (pieces.some(({ id }) => id === carry.grip.target)) carry.flip();
    }
    return table.sendEach(pieces, ({ id }) => ({ type: "flip", id }));
  };
  table.actions.addForPiece(
    {
      name: t("Roll"),
      needs: "roll",
      label(entity) {
        const { length } = those(entity, isDie);
        return length > 1 ? t("Roll {count} dice", { count: length }) : t("Roll");
      },
      icon: { outline: "M4 4h16v16H4zM8.5 8.5v.1M15.5 15.5v.1M12 12v.1M15.5 8.5v.1M8.5 15.5v.1" },
      keys: ["R"],
      order: 5,
      applies: (entity) => those(entity, isDie).length > 0,
      run: roll,
    },
    {
      name: t("Set its face…"),
      needs: "setDie",
      icon: "pencil",
      order: 6,
      applies: (entity) => isDie(entity) && !entity.locked,
      run: (die) => setFace(table, die),
    },
    {
      name: t("Flip"),
      needs: "flip",
      icon: { outline: "M12 3v18M8.5 7L3 17h5.5zM15.5 7L21 17h-5.5z" },
      keys: ["F"],
      order: 9,
      applies: (entity) => those(entity, flips).length > 0,
      run: flip,
    },
  );

  const isCard = playable(table, "card");
  pointer.on("doubleClick", ({ hit }) => {
    const entity = hit?.piece.entity;
    if (entity && isDie(entity)) void roll(entity);
    else if (
      entity &&
      (isCard(entity) || (entity.hideWhenFaceDown && !entity.book && flips(entity))) &&
      !entity.hand
    )
      void flip(entity);
  });
  table.actions.hints.push({
    group: t("Pieces"),
    name: t("Roll a die, or flip a card or a tile"),
    keys: [t("Double-click")],
  });
}
