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
  const keep = () => {
    meant.value = new Set([...meant.value, ...children.map(linkOf)]);
  };
  const choices = [
    { name: "Keep as child", does: "Follows exactly. No weight, no knocks.", run: keep },
    {
      name: "Weld",
      does: "The parent and all its parts are one body.",
      run: () => weldParts(table, parents),
    },
    { name: "Fixed joint", does: "Two bodies, held together.", run: () => joinInstead(table, children) },
  ];
  return (
    <aside class="note" aria-label="Both are dynamic">
      <p>
        <strong>Both are dynamic,</strong> but a child does not simulate. How should{" "}
        {children.length === 1 ? "it" : `these ${children.length}`} hang on{" "}
        {parents.length === 1 ? `“${table.nameOf(parents[0])}”` : "their parents"}?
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
