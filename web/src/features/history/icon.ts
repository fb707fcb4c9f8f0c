export const historyIcon = { outline: "M3.5 4.5V9H8M4 9a8.5 8.5 0 11-.5 4M12 7.5V12l3 2" };
