/** The CSS pixels at each side of the window that panels take, if the layout keeps a space for the game between them. */
export function railWidth(): number | undefined {
  const space = document.querySelector(".table-space")?.getBoundingClientRect();
  return space?.width ? Math.max(space.left, innerWidth - space.right) : undefined;
}
