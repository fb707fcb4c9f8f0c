// The inspector's controls. Each shows what was entered until the host has answered, and then the replica's value.
import { signal, useSignal } from "@preact/signals";
import type { ComponentChildren } from "preact";
import { useId, useLayoutEffect, useRef } from "preact/hooks";
import { Euler, MathUtils, Quaternion } from "three";
import { t } from "../../language";
import type { Quat, Vec3 } from "../../net";
import { Icon } from "../../widgets/icon";
import { toast } from "../../widgets/toasts";
import { icon } from "./icons";

type Commit<T> = (value: T) => unknown;

/** A number as the inspector shows it. */
export const shown = (value: number) => String(Number(value.toFixed(3)));

function useDraft<T>(value: T, commit: Commit<T>) {
  const draft = useSignal<{ value: T; sent: boolean } | undefined>(undefined);
  const send = async () => {
    const entered = draft.peek();
    if (!entered || entered.sent) return;
    entered.sent = true;
    await commit(entered.value);
    if (draft.peek() === entered) draft.value = undefined;
  };
  // Selecting another piece takes the field away before it loses the focus.
  const latest = useRef(send);
  latest.current = send;
  useLayoutEffect(() => () => void latest.current(), []);
  const edit = (entered: T) => {
    draft.value = { value: entered, sent: false };
  };
  return {
    value: draft.value ? draft.value.value : value,
    edited: draft.value?.sent === false,
    send,
    edit,
    choose(chosen: T) {
      edit(chosen);
      void send();
    },
    keys(event: KeyboardEvent) {
      if (event.key === "Enter") void send();
      if (event.key === "Escape") draft.value = undefined;
    },
  };
}

/** The sections that the designer has opened or closed, by title. The choice outlasts the selection. */
const opened = signal<Record<string, boolean>>({});

export function Section(props: { title: string; closed?: boolean; children: ComponentChildren }) {
  const open = opened.value[props.title] ?? !props.closed;
  return (
    <details
      class="section"
      open={open}
      onToggle={({ currentTarget }) => {
        if (currentTarget.open !== open)
          opened.value = { ...opened.value, [props.title]: currentTarget.open };
      }}
    >
      <summary>
        <Icon shape={icon("chevron")} />
        {props.title}
      </summary>
      <div>{props.children}</div>
    </details>
  );
}

/** A name, and beside it the controls. `children` gets the id of the one that it labels. */
export function Line({ label, children }: { label: string; children(id: string): ComponentChildren }) {
  const id = useId();
  return (
    <div class="property">
      <label for={id}>{label}</label>
      <div>{children(id)}</div>
    </div>
  );
}

export function TextField(props: {
  label: string;
  value: string;
  placeholder?: string;
  commit: Commit<string>;
}) {
  const { value, edited, edit, send, keys } = useDraft(props.value, props.commit);
  return (
    <Line label={props.label}>
      {(id) => (
        <input
          id={id}
          class="input"
          autocomplete="off"
          value={value}
          placeholder={props.placeholder}
          data-edited={edited}
          onInput={(event) => edit(event.currentTarget.value)}
          onBlur={send}
          onKeyDown={keys}
        />
      )}
    </Line>
  );
}

/** An empty field gives null. A comma may stand for the decimal point. */
export function parseNumber(text: string): number | null | undefined {
  if (text.trim() === "") return null;
  const value = Number(text.replace(",", ".").replace("−", "-"));
  return Number.isFinite(value) ? value : undefined;
}

function complain(text: string): void {
  toast({
    text: text.trim() ? t("“{text}” is not a number.", { text }) : t("That field needs a number."),
    tone: "warning",
  });
}

/** With a `fallback`, which it shows while it is empty, the field may be cleared. */
export function NumberField(props: {
  label: string;
  value: number | undefined;
  fallback?: string;
  commit: Commit<number | null>;
}) {
  const commit = (text: string) => {
    const value = parseNumber(text);
    return value === undefined || (value === null && !props.fallback) ? complain(text) : props.commit(value);
  };
  const text = props.value === undefined ? "" : shown(props.value);
  return <TextField label={props.label} value={text} placeholder={props.fallback} commit={commit} />;
}

/** Several numbers that are sent together. The up and down arrows step one. */
export function VectorField<T extends number[]>(props: {
  label: string;
  value: Readonly<T>;
  parts?: string[];
  step?: number;
  commit: Commit<T>;
}) {
  const { label, parts = ["X", "Y", "Z"], step = 0.1 } = props;
  const texts = props.value.map(shown);
  const draft = useDraft(texts, (entered) => {
    // What was not retyped keeps the digits that are not shown.
    const values = entered.map((text, n) => (text === texts[n] ? props.value[n] : parseNumber(text)));
    const bad = values.findIndex((value) => typeof value !== "number");
    return bad >= 0 ? complain(entered[bad]) : props.commit(values as T);
  });
  const withPart = (n: number, text: string) => draft.value.map((old, i) => (i === n ? text : old));
  const keys = (event: KeyboardEvent, n: number) => {
    const direction = { ArrowUp: 1, ArrowDown: -1 }[event.key];
    if (!direction) return draft.keys(event);
    event.preventDefault();
    draft.choose(withPart(n, shown((parseNumber(draft.value[n]) ?? 0) + direction * step)));
  };
  return (
    <Line label={label}>
      {(id) =>
        parts.map((part, n) => (
          <input
            key={part}
            id={n === 0 ? id : undefined}
            class={`input part-${part}`}
            autocomplete="off"
            aria-label={`${label} ${part}`}
            title={part}
            value={draft.value[n]}
            data-edited={draft.edited}
            onFocus={(event) => event.currentTarget.select()}
            onInput={(event) => draft.edit(withPart(n, event.currentTarget.value))}
            onBlur={draft.send}
            onKeyDown={(event) => keys(event, n)}
          />
        ))
      }
    </Line>
  );
}

/** Degrees about X, Y and Z, with Y applied last. Of the two triples that give a rotation, it is the plainer. */
export function degreesOf(rotation: Quat): Vec3 {
  const euler = new Euler().setFromQuaternion(new Quaternion(...rotation), "YXZ");
  const [x, y, z] = [euler.x, euler.y, euler.z].map(MathUtils.radToDeg);
  const tidy = (angle: number) =>
    Number((180 - MathUtils.euclideanModulo(180 - Number(angle.toFixed(2)), 360)).toFixed(2));
  const [one, other] = [[x, y, z].map(tidy), [180 - x, y + 180, z + 180].map(tidy)];
  const total = (angles: number[]) => angles.reduce((sum, angle) => sum + Math.abs(angle), 0);
  return (total(other) < total(one) ? other : one) as Vec3;
}

export function RotationField({ value, commit }: { value: Quat; commit: Commit<Quat> }) {
  const send = (entered: Vec3) => {
    const [x, y, z] = entered.map(MathUtils.degToRad);
    return commit(new Quaternion().setFromEuler(new Euler(x, y, z, "YXZ")).toArray());
  };
  return <VectorField<Vec3> label={t("Rotation")} value={degreesOf(value)} step={15} commit={send} />;
}

export function CheckField(props: { label: string; hint?: string; value: boolean; commit: Commit<boolean> }) {
  const { value, choose } = useDraft(props.value, props.commit);
  return (
    <Line label={props.label}>
      {(id) => (
        <>
          <input
            id={id}
            type="checkbox"
            checked={value}
            aria-describedby={`${id}-hint`}
            onChange={(event) => choose(event.currentTarget.checked)}
          />
          <small id={`${id}-hint`}>{props.hint}</small>
        </>
      )}
    </Line>
  );
}

export function SelectField<T extends string>(props: {
  label: string;
  value: T;
  options: Record<T, string>;
  commit: Commit<T>;
}) {
  const { value, choose } = useDraft(props.value, props.commit);
  return (
    <Line label={props.label}>
      {(id) => (
        <select
          id={id}
          class="input"
          value={value}
          onChange={(event) => choose(event.currentTarget.value as T)}
        >
          {Object.entries<string>(props.options).map(([option, text]) => (
            <option key={option} value={option}>
              {text}
            </option>
          ))}
        </select>
      )}
    </Line>
  );
}

export function ColorField(props: {
  value: string | undefined;
  fallback: string;
  commit: Commit<string | null>;
}) {
  const { value, edit, send } = useDraft(props.value ?? props.fallback, props.commit);
  return (
    <Line label={t("Colour")}>
      {(id) => (
        <>
          <input
            id={id}
            class="input"
            type="color"
            value={value}
            onInput={(event) => edit(event.currentTarget.value)}
            onChange={send}
          />
          <button type="button" class="button" disabled={!props.value} onClick={() => props.commit(null)}>
            {t("Default")}
          </button>
        </>
      )}
    </Line>
  );
}
