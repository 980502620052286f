export const whole = (value: number): string => Math.round(value).toLocaleString("en");

export const counted = (count: number, noun: string): string =>
  `${whole(count)} ${noun}${count === 1 ? "" : "s"}`;

export function duration(seconds: number): string {
  if (seconds < 0.001) return `${whole(seconds * 1e6)} µs`;
  if (seconds < 0.01) return `${(seconds * 1e3).toFixed(1)} ms`;
  return seconds < 1 ? `${whole(seconds * 1e3)} ms` : `${seconds.toFixed(1)} s`;
}

export function fileSize(bytes: number): string {
  if (bytes < 1e3) return counted(bytes, "byte");
  return bytes < 1e6 ? `${(bytes / 1e3).toFixed(1)} kB` : `${(bytes / 1e6).toFixed(1)} MB`;
}

/** Someone else's text, cut short enough for a message. */
export const quoted = (text: string): string => `"${text.length > 60 ? `${text.slice(0, 60)}…` : text}"`;

export const messageOf = (error: unknown): string => (error instanceof Error ? error.message : String(error));
