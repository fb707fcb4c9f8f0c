import { t } from "../../language";
import { type Entity, layerTime } from "../../net";
import { ALL, LOOP } from "../../scene/art/clips";
import { library } from "../../scene/art/library";
import type { Table } from "../../table/table";
import { ask } from "../../widgets/dialog";

const clipsOf = ({ model }: Entity) => library.model(model?.asset)?.clips ?? [];
const layerOf = ({ animation }: Entity) => animation?.layers?.base ?? LOOP;

/** Lets players pause a model's clips, and choose among them. The host lets those animate a piece who may grab one. */
export function clipActions(table: Table): void {
  table.actions.addForPiece(
    {
      name: t("Play or pause a model"),
      needs: "grab",
      label: (entity) => (layerOf(entity).speed === 0 ? t("Play the animation") : t("Pause the animation")),
      icon: { outline: "M4 5v14l9-7zM17 5v14M21 5v14" },
      order: 20,
      applies: (entity) => clipsOf(entity).length > 0,
      run(entity) {
        const layer = layerOf(entity);
        const { state, speed } = layer;
        // The host cannot know how far the loop of a model with no layer has come within its clip.
        const duration = clipsOf(entity)[0].duration || 1;
        const time = layer === LOOP ? layerTime(layer, table.client.time()) % duration : undefined;
        return table.send({
          type: "animate",
          id: entity.id,
          layers: { base: { state, time, speed: speed ? 0 : 1 } },
        });
      },
    },
    {
      name: t("Choose an animation…"),
      needs: "grab",
      order: 21,
      applies: (entity) => clipsOf(entity).length > 1,
      async run(entity) {
        const choices = clipsOf(entity).map(({ name }) => ({ label: name, value: name }));
        const state = await ask(t("Choose an animation"), t("Everyone sees it play."), [
          { label: t("As it came"), value: ALL },
          ...choices,
        ]);
        if (state !== undefined)
          await table.send({
            type: "animate",
            id: entity.id,
            layers: { base: { state, time: 0, speed: 1 } },
          });
      },
    },
  );
}
