import { expect, test, vi } from "vitest";
import { clearToasts, toast, toasts } from "./toasts";

test("word of a change of table stays, though the change itself arrives after it", () => {
  vi.useFakeTimers();
  toast({ text: "Deleted the pawn." });
  toast({ text: "The last table is in the library.", outlastsTable: true });
  clearToasts();
  expect(toasts.value.map(({ text }) => text)).toEqual(["The last table is in the library."]);
  vi.runAllTimers();
  expect(toasts.value).toEqual([]);
});
