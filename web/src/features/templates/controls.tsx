// The small fields of the card designer.

import type { ComponentChildren } from "preact";
import { t } from "../../language";
import { resolve } from "../../scene/templates/tints";
import { Icon, type IconShape } from "../../widgets/icon";

interface Field<T> {
  label: string;
  value: T;
  set(value: T): void;
}

export function Group({ title, children }: { title: string; children: ComponentChildren }) {
  return (
    <section class="design-group">
      <h3>{title}</h3>
      {children}
    </section>
  );
}

export function NumberField({
  label,
  value,
  set,
  min,
  max,
  step = 0.25,
}: Field<number> & { min: number; max: number; step?: number }) {
  return (
    <label class="design-field">
      <span>{label}</span>
      <input
        class="input"
        type="number"
        {...{ min, max, step, value }}
        onChange={({ currentTarget }) => {
          const typed = currentTarget.valueAsNumber;
          const taken = Number.isFinite(typed) ? Math.min(Math.max(typed, min), max) : value;
          currentTarget.value = String(taken);
          set(taken);
        }}
      />
    </label>
  );
}

export function SelectField<T extends string>({
  label,
  value,
  set,
  options,
}: Field<T> & { options: (readonly [T, string])[] }) {
  return (
    <label class="design-field wide">
      <span>{label}</span>
      <select
        class="input"
        aria-label={label}
        value={value}
        onChange={({ currentTarget }) => set(currentTarget.value as T)}
      >
        {options.map(([option, words]) => (
          <option key={option} value={option}>
            {words}
          </option>
        ))}
      </select>
    </label>
  );
}

export function ToolButton(props: {
  shape: IconShape;
  label: string;
  pressed?: boolean;
  disabled?: boolean;
  onClick(): void;
}) {
  return (
    <button
      type="button"
      class="button quiet square"
      title={props.label}
      aria-label={props.label}
      aria-pressed={props.pressed}
      disabled={props.disabled}
      onClick={props.onClick}
    >
      <Icon shape={props.shape} />
    </button>
  );
}

export function ColorField({ label, value, set }: Field<string>) {
  return (
    <label class="design-color">
      <input type="color" value={value} onInput={({ currentTarget }) => set(currentTarget.value)} />
      <span class="clip">{label}</span>
    </label>
  );
}

const shades = {
  tint: t("The card’s tint"),
  "tint-dark": t("Its dark shade"),
  "tint-light": t("Its light shade"),
};

/** Chooses no paint, a shade of the card's tint, or one colour with its opacity. */
export function PaintField({
  label,
  value,
  set,
  tint,
  needed,
}: Field<string | undefined> & { tint: string; needed?: boolean }) {
  const shown = resolve(value ?? "#ffffff", tint);
  const [color, opacity] = [shown.slice(0, 7), shown.slice(7)];
  const own = value?.startsWith("#");
  return (
    <fieldset class="design-field whole">
      <legend>{label}</legend>
      <div class="design-paints">
        {!needed && (
          <button
            type="button"
            class="design-paint none"
            title={t("None")}
            aria-label={t("None")}
            aria-pressed={!value}
            onClick={() => set(undefined)}
          />
        )}
        {Object.entries(shades).map(([shade, words]) => (
          <button
            key={shade}
            type="button"
            class="design-paint"
            style={{ background: resolve(shade, tint) }}
            title={words}
            aria-label={words}
            aria-pressed={value === shade}
            onClick={() => set(shade)}
          />
        ))}
        <label
          class="design-paint any"
          title={t("Any colour")}
          data-chosen={own}
          style={own ? { background: color } : {}}
        >
          <input
            type="color"
            aria-label={t("Any colour")}
            value={color}
            onInput={({ currentTarget }) => set(currentTarget.value + opacity)}
          />
        </label>
        {own && (
          <input
            type="range"
            aria-label={t("Opacity")}
            title={t("Opacity")}
            min={0}
            max={255}
            value={Number.parseInt(opacity || "ff", 16)}
            onInput={({ currentTarget }) =>
              set(color + currentTarget.valueAsNumber.toString(16).padStart(2, "0"))
            }
          />
        )}
      </div>
    </fieldset>
  );
}
