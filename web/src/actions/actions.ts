import { t } from "../language";
import type { Entity, Intent, Vec3 } from "../net";
import type { IconShape } from "../widgets/icon";

/** What an action is done to. */
export interface Subject {
  /** The piece that is held, under the pointer, or whose menu is open. */
  entity?: Entity;
  /** The first of the selection, if a key was pressed while nothing is held. */
  selected?: Entity;
  /** The place on the table that is pointed at. */
  point?: Vec3;
  /** The key that was pressed, unless a menu was used. */
  key?: string;
}

export type Fold = "Deck" | "More";

/** Something a player can do. Menus, keys and the help all read these. */
export interface Action {
  /** Unique; also its line in the help. */
  name: string;
  /** Its heading in the help. */
  group: string;
  /** Its words in a menu, if they depend on the subject. */
  label?(subject: Subject): string;
  icon?: IconShape;
  /** As `keyName` spells them: "L", "Shift+Q", "Ctrl+Z", "Space", "?". */
  keys?: string[];
  /** How menus and the help write its keys, where a list of them all would be long. */
  keysAs?: string[];
  /** Its keys take the selection, if there is one, wherever the pointer rests. */
  takesSelection?: boolean;
  /** Runs again while its key is held. */
  repeats?: boolean;
  /**
   * The menu that lists it: a piece's, that of a card in the hand, the bare table's, or the room's.
   * Only VR shows "headset", which is for what has a button of its own on a screen.
   */
  menu?: "piece" | "hand" | "table" | "room" | "headset";
  /** VR leaves it out, because it needs typing, files or the page, or VR has its own way to do it. */
  screenOnly?: boolean;
  /** It keeps or changes the table as it is now, so it is not offered while the screen shows the past. */
  live?: boolean;
  /** Its place in that menu, from 0 to 100; 50 by default. */
  order?: number;
  /** The item behind which a long menu keeps it, with others that are seldom wanted. */
  under?: Fold;
  danger?: boolean;
  /** A menu stays open after it has run. */
  keepsOpen?: boolean;
  /** While an owner has turned this intent off, menus leave the action out. Its key still asks, so the host says why. */
  needs?: Intent["type"];
  /** Always, by default. */
  applies?(subject: Subject): boolean;
  run(subject: Subject): unknown;
}

/** A line in the help, for what is done by a gesture. */
export interface Hint {
  name: string;
  group: string;
  keys: string[];
}

export interface PieceAction extends Omit<Action, "label" | "applies" | "run" | "group"> {
  group?: string;
  label?(entity: Entity): string;
  applies?(entity: Entity): boolean;
  run(entity: Entity, key?: string): unknown;
}

type KeyPress = Pick<KeyboardEvent, "key" | "code" | "ctrlKey" | "metaKey" | "shiftKey">;

/** Alt is left out, because it chooses the child and not the action. Command counts as Ctrl. */
export function keyName({ key, code, ctrlKey, metaKey, shiftKey }: KeyPress): string {
  // Alt on a Mac, and alphabets other than Latin, put other characters on the letter keys.
  const base = /^Key[A-Z]$/.test(code) && /^[^ -~]$/u.test(key) ? code.slice(3) : key === " " ? "Space" : key;
  const symbol = base.length === 1 && !/[a-z]/i.test(base);
  const name = base.length === 1 ? base.toUpperCase() : base;
  return `${ctrlKey || metaKey ? "Ctrl+" : ""}${shiftKey && !symbol ? "Shift+" : ""}${name}`;
}

/** What a key's action is done to. */
export const subjectFor = ({ takesSelection }: Action, subject: Subject): Subject =>
  takesSelection && subject.selected ? { ...subject, entity: subject.selected } : subject;

export const byOrder = (a: Action, b: Action) => (a.order ?? 50) - (b.order ?? 50);

/** The most items that a menu shows without folding any away. */
const LONGEST_MENU = 13;

/** A menu's items. In a long one, each fold that has several takes the place of its last. */
export function folded(actions: Action[]): (Action | Fold)[] {
  if (actions.length <= LONGEST_MENU) return actions;
  return actions.flatMap((action): (Action | Fold)[] => {
    const fellows = actions.filter(({ under }) => under === action.under);
    if (!action.under || fellows.length === 1) return [action];
    return action === fellows.at(-1) ? [action.under] : [];
  });
}

export class Actions {
  readonly all: Action[] = [];
  readonly hints: Hint[] = [];
  /** Each makes the menu items that come and go with the state of the room. */
  readonly sources: ((subject: Subject) => Action[])[] = [];
  /** While it is set, menus and keys have only the actions that pass it. */
  only: ((action: Action) => boolean) | undefined;

  constructor(private readonly denied: (type: Intent["type"]) => boolean) {}

  /** An action replaces an earlier one of the same name. */
  add(...actions: Action[]): void {
    for (const action of actions) {
      const earlier = this.all.findIndex(({ name }) => name === action.name);
      this.all[earlier < 0 ? this.all.length : earlier] = action;
    }
  }

  /** Adds actions that need a piece on the table, and that its menu lists. */
  addForPiece(...actions: PieceAction[]): void {
    for (const { label, applies, run, ...rest } of actions) {
      this.add({
        group: t("Pieces"),
        menu: "piece",
        ...rest,
        label: ({ entity }) => (entity && label?.(entity)) ?? rest.name,
        applies: ({ entity }) =>
          entity !== undefined && !entity.scenery && !entity.hand && (applies?.(entity) ?? true),
        run: ({ entity, key }) => entity && run(entity, key),
      });
    }
  }

  inMenu(menu: Action["menu"], subject: Subject): Action[] {
    return [...this.all, ...this.sources.flatMap((source) => source(subject))]
      .filter((action) => action.menu === menu && this.offers(action) && (action.applies?.(subject) ?? true))
      .filter(({ needs }) => !needs || !this.denied(needs))
      .sort(byOrder);
  }

  private offers(action: Action): boolean {
    return this.only?.(action) ?? true;
  }

  /** Of several that share a key and apply, the last added wins. */
  forKey(key: string, subject: Subject): Action | undefined {
    return this.all.findLast(
      (action) =>
        action.keys?.includes(key) &&
        this.offers(action) &&
        (action.applies?.(subjectFor(action, subject)) ?? true),
    );
  }
}
