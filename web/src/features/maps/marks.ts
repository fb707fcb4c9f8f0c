/** The status marks that the page offers, with their colours. A mark may have any other name too. */
export const MARKS: Record<string, string | undefined> = {
  Poisoned: "#7fd36a",
  Stunned: "#f2d648",
  Prone: "#c9a27a",
  Frightened: "#c49cf7",
  Burning: "#f79b3e",
  Hidden: "#a9b8c9",
  Blessed: "#8fd6f7",
  Dead: "#f2685c",
};

export const markColor = (mark: string) => (Object.hasOwn(MARKS, mark) && MARKS[mark]) || "#f4efe2";
