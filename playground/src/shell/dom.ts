/** The page's element with that id. */
export function element<T extends HTMLElement>(id: string, kind: new () => T): T {
  const found = document.getElementById(id);
  if (!(found instanceof kind)) throw new Error(`the page has no ${kind.name} #${id}`);
  return found;
}

export const input = (id: string): HTMLInputElement => element(id, HTMLInputElement);
export const button = (id: string): HTMLButtonElement => element(id, HTMLButtonElement);
export const select = (id: string): HTMLSelectElement => element(id, HTMLSelectElement);
export const block = (id: string): HTMLElement => element(id, HTMLElement);

/** A new element. Strings become text, never markup. */
export function make<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  properties: Partial<HTMLElementTagNameMap[Tag]> = {},
  ...children: (Node | string)[]
): HTMLElementTagNameMap[Tag] {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

/** Leaves an unchanged text alone, so that a screen reader does not repeat it. */
export function write(id: string, text: string): void {
  const target = block(id);
  if (target.textContent !== text) target.textContent = text;
}

/** The value of the checked radio button of that name. */
export function chosen(name: string): string {
  return document.querySelector<HTMLInputElement>(`input[name="${name}"]:checked`)?.value ?? "";
}

function labelOf(field: HTMLInputElement): string {
  return field.labels?.[0]?.firstChild?.textContent?.trim() ?? field.id;
}

/** What a number field holds, or `blank` if it is empty. Throws if it holds neither. */
export function numberIn(id: string, blank?: number): number {
  const field = input(id);
  if (Number.isFinite(field.valueAsNumber)) return field.valueAsNumber;
  if (blank !== undefined && !field.validity.badInput) return blank;
  throw new Error(`${labelOf(field)} needs a number`);
}

export function countIn(id: string, least: number, most: number): number {
  const count = numberIn(id);
  if (Number.isInteger(count) && count >= least && count <= most) return count;
  throw new Error(`${labelOf(input(id))} needs a whole number from ${least} to ${most}, not ${count}`);
}

export function setNumber(id: string, value: number | string): void {
  input(id).value = String(value);
  input(id).dispatchEvent(new Event("set"));
}

/** Puts a slider beside each number field with `data-slider="min max step"`. The field is the truth. */
export function addSliders(): void {
  for (const field of document.querySelectorAll<HTMLInputElement>("input[data-slider]")) {
    const [min, max, step] = (field.dataset.slider ?? "").split(" ");
    const slider = make("input", { type: "range", min, max, step, ariaLabel: `${labelOf(field)} slider` });
    const follow = (): void => {
      slider.value = field.value;
    };
    field.addEventListener("input", follow);
    field.addEventListener("set", follow);
    slider.addEventListener("input", () => {
      field.value = slider.value;
      field.dispatchEvent(new Event("change", { bubbles: true }));
    });
    slider.addEventListener("change", (event) => {
      event.stopPropagation();
    });
    follow();
    field.before(slider);
  }
}

export function download(name: string, bytes: Uint8Array): void {
  const href = URL.createObjectURL(new Blob([bytes.slice()]));
  make("a", { href, download: name }).click();
  setTimeout(() => {
    URL.revokeObjectURL(href);
  }, 60_000);
}
