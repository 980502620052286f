import { args, type Arguments, type Results } from "./frame.js";
import { callbacks, heapBytes } from "./module.js";
import { checkFunction, Made, register } from "./resource.js";

/** Hears from a bake. If either throws, the bake throws that and gives no mesh. */
export interface BakeObserver {
  /** Called as tiles finish. Return false to cancel. */
  onProgress?: (done: number, total: number) => unknown;
  /** Something that looks like a mistake, such as a level in centimetres, with what to try. */
  onWarning?: (message: string) => void;
}

/** @internal Makes a call that gives a mesh, and whose first two arguments are the observer's. */
export function observed(observer: BakeObserver | undefined, call: (to: Arguments) => Results): Made {
  const { onProgress = () => true, onWarning = () => undefined } = observer ?? {};
  checkFunction(onProgress, "onProgress");
  checkFunction(onWarning, "onWarning");
  // Warnings wait for the end, since a bake that has succeeded cannot be stopped.
  const warnings: string[] = [];
  const progress = register((done, total) => (onProgress(done, total) === false ? 0 : 1));
  const warning = register((address, size) =>
    warnings.push(new TextDecoder().decode(heapBytes.subarray(address, address + size))));
  let made: Made | undefined;
  try {
    try {
      made = new Made(call(args().put(progress).put(warning)));
    } finally {
      callbacks.delete(progress);
      callbacks.delete(warning);
      for (const message of warnings) onWarning(message);
    }
  } catch (error) {
    if (made) args().put(made.address).call("mesh_dispose");
    throw error;
  }
  return made;
}
