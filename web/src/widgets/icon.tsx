/** Outlines on a 24-unit grid. */
const outlines = {
  plus: "M12 5v14M5 12h14",
  close: "M6 6l12 12M18 6L6 18",
  check: "M5 12.5l4.5 4.5L19 7.5",
  menu: "M4 7h16M4 12h16M4 17h16",
  link: "M10 14l4-4M9 10l-3.5 3.5a3.5 3.5 0 005 5L14 15M15 14l3.5-3.5a3.5 3.5 0 00-5-5L10 9",
  unlink:
    "M8 11l-2.5 2.5a3.5 3.5 0 005 5L13 16M16 13l2.5-2.5a3.5 3.5 0 00-5-5L11 8M4 8h3M8 4v3M20 16h-3M16 20v-3",
  copy: "M9 9h11v11H9zM5 15H4V4h11v1",
  trash: "M4 7h16M9 7V4h6v3M6.5 7l1 13h9l1-13M10 11v5M14 11v5",
  upload: "M12 15V4M7.5 8.5L12 4l4.5 4.5M4 15v5h16v-5",
  download: "M12 4v11M7.5 10.5L12 15l4.5-4.5M4 15v5h16v-5",
  open: "M13 4h7v7M20 4l-9 9M9 6H4v14h14v-5",
  save: "M6 4h12v17l-6-4.5L6 21z",
  help: "M12 3a9 9 0 100 18 9 9 0 000-18zM9.5 9.5a2.5 2.5 0 113.7 2.2c-.8.5-1.2 1-1.2 1.8M12 16.8v.1",
  alert: "M12 4l9.5 16h-19zM12 10v4.5M12 17.3v.1",
  people:
    "M9 4.5a3.5 3.5 0 100 7 3.5 3.5 0 000-7zM2.5 20c0-7 13-7 13 0M16 5a3.4 3.4 0 010 6M18.5 15.2c1.8.8 3 2.4 3 4.8",
  invite: "M9 4.5a3.5 3.5 0 100 7 3.5 3.5 0 000-7zM2.5 20c0-7 13-7 13 0M19 8v6M16 11h6",
  eye: "M2.5 12c5-8.5 14-8.5 19 0-5 8.5-14 8.5-19 0zM12 9.3a2.7 2.7 0 100 5.4 2.7 2.7 0 000-5.4z",
  lock: "M5 11h14v9H5zM8 11V8a4 4 0 018 0v3",
  weld: "M4 4h10v6h6v10H10v-6H4z",
  flag: "M6 21V4h13l-3 4.5 3 4.5H6",
  crown: "M4 18L3 7l5.5 4L12 5l3.5 6L21 7l-1 11z",
  pencil: "M4 20l1-4.5L16.5 4 20 7.5 8.5 19zM14 6.5l3.5 3.5",
  leave: "M10 4H4v16h6M9 12h11M16 8l4 4-4 4",
  home: "M3 11l9-7.5 9 7.5M5.5 9.5V20h13V9.5",
  frame: "M4 9V4h5M15 4h5v5M20 15v5h-5M9 20H4v-5M12 10a2 2 0 100 4 2 2 0 000-4z",
  turnLeft: "M4 4v5h5M4.5 9A8 8 0 114 13",
  turnRight: "M20 4v5h-5M19.5 9a8 8 0 10.5 4",
  headset: "M3 8h18v10h-6l-3-3-3 3H3zM7 8l1-3h8l1 3",
};

/** The name of a shared icon, or the outline of a feature's own. */
export type IconShape = keyof typeof outlines | { outline: string };

export function Icon({ shape }: { shape: IconShape }) {
  return (
    <svg
      class="icon"
      viewBox="0 0 24 24"
      fill="none"
      stroke="currentColor"
      stroke-width="1.75"
      stroke-linecap="round"
      stroke-linejoin="round"
      aria-hidden="true"
    >
      <path d={typeof shape === "string" ? outlines[shape] : shape.outline} />
    </svg>
  );
}

/** A button that shows only an icon; its label is the tooltip and what a screen reader says. */
export function IconButton(props: { shape: IconShape; label: string; onClick(): void }) {
  return (
    <button
      type="button"
      class="button quiet square"
      title={props.label}
      aria-label={props.label}
      onClick={props.onClick}
    >
      <Icon shape={props.shape} />
    </button>
  );
}

export function Logo() {
  return (
    <svg width="32" height="32" viewBox="0 0 32 32" aria-hidden="true">
      <rect x="1.5" y="1.5" width="29" height="29" rx="8" fill="#1d6b4a" stroke="#e3b964" stroke-width="2" />
      {[10, 16, 22].map((at) => (
        <circle key={at} cx={at} cy={at} r="2.6" fill="#f4efe2" />
      ))}
    </svg>
  );
}
