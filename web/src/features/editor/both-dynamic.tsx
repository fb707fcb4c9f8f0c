import { rich, t } from "../../language";
import type { Entity } from "../../net";
import { weldRoot } from "../../predict/grab";
import { joinInstead, weldParts } from "../../table/attach";
import type { Editor } from "./editor";

const isDynamic = ({ bodyType }: Entity) => (bodyType ?? "dynamic") === "dynamic";

/** Rule B5: asks how the dynamic ones among some pieces should hang on their dynamic parents. */
export function BothDynamic({ editor, pieces }: { editor: Editor; pieces: Entity[] }) {
  const { table, meant } = editor;
  const { replica } = table;
  table.revision.value;
  const linkOf = ({ id, parent }: Entity) => `${id} ${parent}`;
  const children = pieces.filter((child) => {
    const parent = replica.parentOf(child);
    const open = !weldRoot(table.sight, child) && !meant.value.has(linkOf(child));
    return parent && isDynamic(child) && isDynamic(parent) && open;
  });
  if (children.length === 0) return null;
  const parents = [...new Set(children.flatMap((child) => replica.parentOf(child) ?? []))];
  const count = children.length;
  const question =
    parents.length === 1
      ? t("How should {count|it|these #} hang on “{parent}”?", { count, parent: table.nameOf(parents[0]) })
      : t("How should these {count} hang on their parents?", { count });
  const keep = () => {
    meant.value = new Set([...meant.value, ...children.map(linkOf)]);
  };
  const choices = [
    { name: t("Keep as child"), does: t("Follows exactly. No weight, no knocks."), run: keep },
    {
      name: t("Weld"),
      does: t("The parent and all its parts are one body."),
      run: () => weldParts(table, parents),
    },
    {
      name: t("Fixed joint"),
      does: t("Two bodies, held together."),
      run: () => joinInstead(table, children),
    },
  ];
  return (
    <aside class="note" aria-label={t("Both are dynamic")}>
      <p>
        {rich("{fact} but a child does not simulate. {question}", {
          fact: <strong>{t("Both are dynamic,")}</strong>,
          question,
        })}
      </p>
      {choices.map(({ name, does, run }) => (
        <p key={name} class="row">
          <button type="button" class="button" onClick={run}>
            {name}
          </button>
          <small>{does}</small>
        </p>
      ))}
    </aside>
  );
}
