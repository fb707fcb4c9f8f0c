import { Group, Mesh, SkinnedMesh } from "three";
import { ClipPlayer } from "../../scene/art/clips";
import type { LoadedModel } from "../../scene/art/gltf";
import { library } from "../../scene/art/library";
import { dress } from "../../scene/looks/imported/model-look";
import type { Piece } from "../../scene/pieces";
import type { Table } from "../../table/table";

/** A copy of a model that its clips can move. */
interface Puppet {
  piece: Piece;
  /** The key of the look that it was made for. */
  key: string;
  object: Group;
  player: ClipPlayer;
}

function puppetOf(piece: Piece, model: LoadedModel): Puppet {
  const copy = model.puppet();
  copy.traverse((node) => {
    if (!(node instanceof Mesh)) return;
    node.material = dress(node.material, library.texture(piece.entity.model?.texture));
    node.castShadow = node.receiveShadow = true;
    node.frustumCulled = false;
  });
  const object = new Group().add(new Group().add(copy));
  if (piece.entity.model?.mirrored) object.children[0].scale.x = -1;
  object.matrixAutoUpdate = false;
  return { piece, key: piece.look.key, object, player: new ClipPlayer(copy, model.clips) };
}

/** Draws the pieces whose models have clips. */
export class Puppets {
  all: Puppet[] = [];

  constructor(private readonly table: Table) {
    table.stage.onFrame("follow", (now) => this.step(now));
  }

  /** Takes up pieces that have come, gone or changed. */
  refresh(): void {
    const { stage, pieces } = this.table;
    const earlier = new Map(this.all.map((puppet) => [puppet.piece, puppet]));
    this.all = [];
    for (const piece of pieces.all.values()) {
      const model = library.model(piece.entity.model?.asset);
      if (!model?.clips.length) continue;
      const known = earlier.get(piece);
      const puppet = known?.key === piece.look.key ? known : puppetOf(piece, model);
      if (puppet === known) earlier.delete(piece);
      puppet.player.follow(piece.entity.animation);
      this.all.push(puppet);
      stage.scene.add(puppet.object);
    }
    for (const { object } of earlier.values()) {
      object.removeFromParent().traverse((node) => node instanceof SkinnedMesh && node.skeleton.dispose());
    }
    if (this.all.length + earlier.size > 0) stage.invalidate(true);
  }

  private step(now: number): boolean {
    let moving = false;
    for (let i = 0; i < this.all.length; i++) {
      const { piece, object, player } = this.all[i];
      object.matrix.copy(piece.matrix);
      object.matrixWorldNeedsUpdate = true;
      const moved = player.pose(this.table.client.time(now));
      if (moved) moving = true;
    }
    if (moving) this.table.stage.invalidate(true);
    return moving;
  }
}
