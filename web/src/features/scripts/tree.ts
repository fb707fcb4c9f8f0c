import type { Style, Widget } from "../../net";

/** A widget with those that are in it, in the order in which they are drawn. */
export interface Node {
  widget: Widget;
  style: Style;
  children: Node[];
}

const plain: Style = {};

/** Each widget names the one before it, so the first of each type starts a chain. */
function inOrder(siblings: Widget[]): Widget[] {
  const following = new Map(siblings.map((widget) => [widget.after, widget]));
  const ordered: Widget[] = [];
  for (const first of siblings.filter(({ after }) => !after)) {
    for (let next: Widget | undefined = first; next; next = following.get(next.id)) ordered.push(next);
  }
  return ordered;
}

export function sameItems<T>(a: readonly T[], b: readonly T[]): boolean {
  return a.length === b.length && a.every((item, at) => item === b[at]);
}

/** Makes trees of the replica's widgets. A node in which nothing has changed is the same object as before. */
export class Forest {
  private readonly nodes = new WeakMap<Widget, Node>();

  grow(widgets: Iterable<Widget>): Node[] {
    const families = new Map<string | undefined, Widget[]>();
    for (const widget of widgets) {
      const family = families.get(widget.parent);
      if (family) family.push(widget);
      else families.set(widget.parent, [widget]);
    }
    const under = (parent: string | undefined): Node[] =>
      inOrder(families.get(parent) ?? []).map((widget) => {
        const [known, children] = [this.nodes.get(widget), under(widget.id)];
        if (known && sameItems(known.children, children)) return known;
        const node = { widget, style: widget.style ?? plain, children };
        this.nodes.set(widget, node);
        return node;
      });
    return under(undefined);
  }
}

export function* descendants(nodes: readonly Node[]): Generator<Node> {
  for (const node of nodes) {
    yield node;
    yield* descendants(node.children);
  }
}
