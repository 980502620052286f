import { init } from "wendnav";

import { addSliders, block } from "./shell/dom";
import { attempt, showError } from "./shell/notices";

/** Starts something on first use, after Wend itself. */
function once<T>(start: () => Promise<T>): () => Promise<T> {
  let started: Promise<T> | undefined;
  return () => (started ??= init().then(start));
}

const tabs = {
  mesh: once(async () => new (await import("./mesh/tab")).MeshTab()),
  isometric: once(async () => new (await import("./iso/tab")).TownTab()),
  roads: once(async () => new (await import("./roads/tab")).RoadsTab()),
};

function showTab(): void {
  const wanted = location.hash.slice(1);
  const name = Object.hasOwn(tabs, wanted) ? (wanted as keyof typeof tabs) : "mesh";
  for (const link of document.querySelectorAll<HTMLAnchorElement>("nav a")) {
    const current = link.hash === `#${name}`;
    link.ariaCurrent = current ? "page" : null;
    block(`${link.hash.slice(1)}-tab`).hidden = !current;
  }
  block("warnings").hidden = name !== "mesh";
  tabs[name]().catch(showError);
}

/** A file may be dropped on any tab. Left to the browser, it would replace the page. */
function acceptDrops(): void {
  const carriesFiles = (event: DragEvent): boolean => event.dataTransfer?.types.includes("Files") ?? false;
  addEventListener("dragover", (event) => {
    if (!carriesFiles(event)) return;
    event.preventDefault();
    document.body.classList.add("dropping");
  });
  addEventListener("dragleave", ({ relatedTarget }) => {
    if (!relatedTarget) document.body.classList.remove("dropping");
  });
  addEventListener("drop", (event) => {
    document.body.classList.remove("dropping");
    if (!carriesFiles(event)) return;
    event.preventDefault();
    const files = [...(event.dataTransfer?.files ?? [])];
    history.replaceState(null, "", "#mesh");
    showTab();
    attempt(async () => (await tabs.mesh()).open(files));
  });
}

block("starting").remove();
addSliders();
acceptDrops();
addEventListener("hashchange", () => {
  attempt(showTab);
});
addEventListener("error", ({ message }) => {
  showError(message);
});
showTab();
