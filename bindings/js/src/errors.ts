/** In the order of the C++ enumeration. */
export const errorCodes = [
  "bad_argument", "bad_data", "unsupported", "over_limit", "no_ground", "off_map", "stale", "cancelled", "file",
  "not_resident", "unreachable", "budget_spent",
] as const;

export type ErrorCode = (typeof errorCodes)[number];

/** Why a call was refused. Act on `code`; the message is for people, and its wording may change. */
export class WendError extends Error {
  override readonly name = "WendError";

  constructor(
    readonly code: ErrorCode,
    message: string,
    options?: ErrorOptions,
  ) {
    super(message, options);
  }
}

function describe(value: unknown): string {
  if (typeof value === "string") return JSON.stringify(value.length > 40 ? `${value.slice(0, 40)}…` : value);
  if (typeof value === "function") return "a function";
  if (typeof value === "bigint") return `${String(value)}n`;
  if (typeof value !== "object" || value === null) return String(value);
  const { constructor, length } = value as { constructor?: { name: string }; length?: unknown };
  const kind = `an instance of ${constructor?.name ?? "Object"}`;
  return typeof length === "number" ? `${kind} of length ${length}` : kind;
}

/** @internal */
export function wrong(name: string, wanted: string, value: unknown): WendError {
  return new WendError("bad_argument", `${name} must be ${wanted}, not ${describe(value)}`);
}
