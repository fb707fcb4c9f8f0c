import type { IconShape } from "../../widgets/icon";

const outlines = {
  translate:
    "M12 3v18M3 12h18M9.5 5.5L12 3l2.5 2.5M9.5 18.5L12 21l2.5-2.5M5.5 9.5L3 12l2.5 2.5M18.5 9.5L21 12l-2.5 2.5",
  rotate: "M20 4v5h-5M19.5 9a8 8 0 10.5 4M12 12v.1",
  scale: "M4 13h7v7H4zM14 4h6v6M20 4l-7 7M4 9V4h5M15 20h5v-5",
  snapping: "M5 4h4v8a3 3 0 006 0V4h4v8a7 7 0 01-14 0zM5 8h4M15 8h4",
  axes: "M9 15V3M9 15h12M9 15l-6 6",
  zone: "M4 8V5h4M11 5h2M16 5h4v3M20 11v2M20 16v3h-4M13 19h-2M8 19H4v-3M4 13v-2",
  snap: "M12 7a5 5 0 100 10 5 5 0 000-10zM12 3v4M12 17v4M3 12h4M17 12h4",
  fixed: "M3 8h5v8H3zM16 8h5v8h-5zM8 12h8",
  hinge: "M7 15a2.5 2.5 0 100 5 2.5 2.5 0 000-5zM9.5 17.5H21M8.5 15.5L16 5M16 11.5a7 7 0 011.5 3",
  rope: "M4 5v.1M20 5v.1M4 5c1 18 15 18 16 0",
  spring: "M2 12h3l2-6 3.3 12 3.4-12L17 18l2-6h3",
  tree: "M4 5h10M7 5v14h4M7 12h4M14 12h6M14 19h6",
  sliders: "M4 7h9M17 7h3M15 4.5v5M4 17h3M11 17h9M9 14.5v5",
  chevron: "M9 6l6 6-6 6",
  reset: "M4 4v5h5M4.5 9A8 8 0 114 13",
};

export const icon = (name: keyof typeof outlines): IconShape => ({ outline: outlines[name] });
