// The controls that decide a bake.
import { type MeshSettings, type ResolvedMeshSettings, type Walker, walkers } from "wendnav";

import { type Level, upright, without } from "../files/level";
import { block, chosen, element, input, make, numberIn, select, setNumber } from "../shell/dom";
import { counted } from "../shell/text";

const traits = ["radius", "height", "climb", "slope"] as const;
const maxListedParts = 500;

const presetButtons = (): HTMLInputElement[] => [...block("presets").querySelectorAll("input")];
const presetOf = (name: string): Walker => walkers[name as keyof typeof walkers];

export function readSettings(): MeshSettings {
  return {
    walker: Object.fromEntries(traits.map((trait) => [trait, numberIn(trait)])),
    cell: numberIn("cell", 0),
    maxDrop: numberIn("max-drop", 0),
    maxJump: numberIn("max-jump", 0),
  };
}

/** Checks the preset that the fields spell, if there is one. */
export function markPreset(): void {
  for (const radio of presetButtons()) {
    radio.checked = traits.every((trait) => input(trait).valueAsNumber === presetOf(radio.value)[trait]);
  }
}

export function applyPreset(): void {
  for (const trait of traits) setNumber(trait, presetOf(chosen("preset") || "person")[trait]);
}

/** The user's own values, while the fields show those of an opened mesh. */
let setAside: [id: string, value: string][] | undefined;

/** A .wend has no geometry to bake again, so its settings are only shown. With nothing, the controls come back. */
export function lockTo(settings: ResolvedMeshSettings | undefined): void {
  for (const id of ["walker", "placing"]) element(id, HTMLFieldSetElement).disabled = settings !== undefined;
  for (const [id, value] of setAside ?? []) setNumber(id, value);
  setAside = undefined;
  if (settings) {
    const { walker, cell, maxDrop, maxJump } = settings;
    const shown = { ...walker, cell, "max-drop": maxDrop, "max-jump": maxJump };
    setAside = Object.keys(shown).map((id) => [id, input(id).value]);
    for (const [id, value] of Object.entries(shown)) setNumber(id, value);
  }
  markPreset();
}

export function resetPlacing(): void {
  setNumber("scale", 1);
  select("up").value = "y";
}

export function listParts(level: Level | undefined): void {
  const names = [...new Set(level?.parts.map(({ name }) => name))];
  const boxes = names.slice(0, maxListedParts).map((name) =>
    make("label", { className: "check" }, make("input", { type: "checkbox", checked: true, value: name }), name),
  );
  const rest = names.length - boxes.length;
  block("part-list").replaceChildren(...boxes, rest > 0 ? `and ${counted(rest, "other")}, always baked` : "");
  block("parts").hidden = names.length < 2;
}

/** The chosen parts of a level, in metres with y up. */
export function arranged(level: Level): Level {
  const scale = numberIn("scale");
  if (scale <= 0) throw new Error(`Scale is metres for each unit of the file; it must be above 0, not ${scale}`);
  const unchecked = block("part-list").querySelectorAll<HTMLInputElement>("input:not(:checked)");
  const kept = without(level, new Set([...unchecked].map(({ value }) => value)));
  if (kept.indices.length === 0) throw new Error("every part is left out");
  return upright(kept, scale, select("up").value === "z");
}

/** Wend's advice is worded for its command line. */
export const withControls = (message: string): string =>
  /--(scale|up|cell)\b/.test(message) ? `${message}\nHere, --scale, --up and --cell are Scale, Up and Cell.` : message;
