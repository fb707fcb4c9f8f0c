import { signal, useSignal } from "@preact/signals";
import { Vector3 } from "three";
import { t } from "../../language";
import { MAX_SKETCH_TEXT } from "../../net";
import { seatColor } from "../../scene/seats";
import type { Aim } from "../../table/pointer";
import type { Table } from "../../table/table";
import { type Implement, openToolbox } from "../../table/toolbox";
import { ask } from "../../widgets/dialog";
import { Icon } from "../../widgets/icon";
import { askForm } from "../../widgets/questions";
import { TEXT_HEIGHT } from "./figure";
import { draw, erase, type Style, Surface } from "./gestures";
import "./pens.css";

const inks = [
  [t("Your seat's"), undefined],
  [t("Black"), "#1c1a17"],
  [t("White"), "#f4f1e8"],
  [t("Red"), "#e5483b"],
  [t("Yellow"), "#f2d648"],
  [t("Green"), "#4cc058"],
  [t("Blue"), "#3f8ef5"],
] as const;

const chosen = signal(t("Pen"));
/** Without one, a sketch has its seat's. */
const color = signal<string | undefined>(undefined);
const secret = signal(false);

function styleOf({ me }: Table): Style {
  const { seat } = me.peek();
  return { color: color.peek(), seats: secret.peek() && seat ? [seat] : undefined };
}

async function write(table: Table, aim: Aim): Promise<void> {
  const surface = new Surface(table, aim);
  const right = new Vector3(1, 0, 0).transformDirection(table.stage.camera.matrixWorld).setY(0).normalize();
  const points = [surface.start, right.add(surface.start)].map((point) => surface.local(point));
  const form = await askForm(
    t("Write on the table"),
    t("Write"),
    <label class="field">
      <span>{t("Text")}</span>
      <input class="input" name="text" maxLength={MAX_SKETCH_TEXT} required autocomplete="off" data-default />
    </label>,
  );
  const text = String(form?.get("text") ?? "").trim();
  const [parent, width] = [surface.piece?.entity.id, TEXT_HEIGHT * surface.fineness];
  if (text) await table.send({ type: "sketch", ...styleOf(table), parent, points, text, width });
}

function pensOf(table: Table): Implement[] {
  const pen = (
    name: string,
    form: Parameters<typeof draw>[3],
    prompt: string,
    outline: string,
  ): Implement => ({
    name,
    prompt,
    icon: { outline },
    press: (aim) => draw(table, aim, styleOf(table), form),
  });
  return [
    pen(t("Pen"), "free", t("Drag to draw"), "M4 20l1-4.5L16.5 4 20 7.5 8.5 19zM14 6.5l3.5 3.5"),
    pen(t("Line"), "line", t("Drag from one end to the other"), "M5 19L19 5"),
    pen(t("Arrow"), "arrow", t("Drag towards its point"), "M5 19L19 5M10 5h9v9"),
    pen(t("Box", undefined, "a rectangle"), "box", t("Drag from corner to corner"), "M4.5 6h15v12h-15z"),
    pen(t("Circle"), "circle", t("Drag out from its middle"), "M12 4a8 8 0 100 16 8 8 0 000-16z"),
    {
      name: t("Text"),
      prompt: t("Choose where the text begins"),
      icon: { outline: "M5 7.5V5h14v2.5M12 5v14M9 19h6" },
      press: (aim) => ({ end: () => write(table, aim) }),
    },
    pen(
      t("Round area"),
      "burst",
      t("Drag out an area, which reads in the grid's cells"),
      "M12 3a9 9 0 100 18 9 9 0 000-18zM12 12h9M12 11a1 1 0 100 2 1 1 0 000-2z",
    ),
    pen(
      t("Cone"),
      "cone",
      t("Drag out a cone, which reads in the grid's cells"),
      "M3 12l15.5-8a17 17 0 010 16zM3 12h9",
    ),
    pen(t("Beam"), "beam", t("Drag out a beam, one cell wide"), "M3 17L17 3l4 4L7 21zM8 12l4 4M12 8l4 4"),
    {
      name: t("Eraser"),
      prompt: t("Drag over a drawing to erase it"),
      icon: { outline: "M8 19l-4.5-4.5L14 4l6.5 6.5L12 19zM8.5 9.5L15 16M8 19h12" },
      press: (aim) => erase(table, aim),
    },
  ];
}

function Options({ table }: { table: Table }) {
  const open = useSignal(false);
  const { seat } = table.me.value;
  const swatch = (shade: string | undefined) => (
    <i class="ink" style={{ background: shade ?? seatColor(seat) }} />
  );
  return (
    <>
      <button
        type="button"
        class="button quiet square"
        title={t("Colour")}
        aria-label={t("Colour")}
        aria-expanded={open.value}
        onClick={() => {
          open.value = !open.value;
        }}
      >
        {swatch(color.value)}
      </button>
      {seat && (
        <button
          type="button"
          class="button quiet square"
          title={t("Only you see what you draw")}
          aria-label={t("Only you see what you draw")}
          aria-pressed={secret.value}
          onClick={() => {
            secret.value = !secret.value;
          }}
        >
          <Icon shape="lock" />
        </button>
      )}
      {open.value && (
        <fieldset class="inks" aria-label={t("Colours")}>
          {inks.map(([name, shade]) => (
            <button
              key={name}
              type="button"
              class="button quiet square"
              title={name}
              aria-label={name}
              aria-current={color.value === shade}
              onClick={() => {
                [color.value, open.value] = [shade, false];
              }}
            >
              {swatch(shade)}
            </button>
          ))}
        </fieldset>
      )}
    </>
  );
}

/** Starts drawing. A headset has no bar, so it asks for the pen first. */
export async function takePens(table: Table): Promise<void> {
  const pens = pensOf(table);
  if (table.stage.renderer.xr.isPresenting) {
    const choices = pens
      .filter(({ name }) => name !== t("Text"))
      .map(({ name }) => ({ label: name, value: name }));
    const name = await ask(
      t("Draw", undefined, "with a pen"),
      t("Point at the table, and hold the trigger."),
      choices,
    );
    if (!name) return;
    chosen.value = name;
  }
  openToolbox(table, {
    name: t("Drawing"),
    implements: pens,
    chosen,
    Options: () => <Options table={table} />,
  });
}
