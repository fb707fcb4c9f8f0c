export function digest(entry: string): string;
