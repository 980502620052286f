import { messageOf } from "./text";

/** Hears how much of a job is done. */
export type Progress = (done: number, total: number) => void;

type Reply<Result> = { progress: [number, number] } | { result: Result } | { error: string };

/** Runs one job at a time in a worker that calls `serve`. A new job ends the one under way. */
export class Background<Job, Result> {
  #worker: Worker | undefined;
  #abandon: (() => void) | undefined;

  constructor(private readonly start: () => Worker) {}

  get busy(): boolean {
    return this.#abandon !== undefined;
  }

  /** Gives nothing if the job was cancelled or superseded. */
  run(job: Job, progress?: Progress): Promise<Result | undefined> {
    this.cancel();
    const worker = (this.#worker ??= this.start());
    return new Promise((resolve, reject) => {
      // A failure may have left the worker short of memory, so the next job gets a new one.
      const fail = (message: string): void => {
        this.#stop();
        reject(new Error(message));
      };
      this.#abandon = () => {
        resolve(undefined);
      };
      worker.onerror = (event) => {
        event.preventDefault();
        fail(event.message || "the page's worker could not start; reload the page");
      };
      worker.onmessage = ({ data }: MessageEvent<Reply<Result>>) => {
        if ("progress" in data) progress?.(...data.progress);
        else if ("error" in data) fail(data.error);
        else {
          this.#abandon = undefined;
          resolve(data.result);
        }
      };
      worker.postMessage(job);
    });
  }

  cancel(): void {
    if (!this.#abandon) return;
    this.#abandon();
    this.#stop();
  }

  #stop(): void {
    if (this.#worker) this.#worker.onmessage = null;
    this.#worker?.terminate();
    this.#worker = this.#abandon = undefined;
  }
}

/** The worker's side of a `Background`. */
export function serve(work: (job: never, progress: Progress) => Promise<unknown>): void {
  const reply = (message: Reply<unknown>): void => {
    self.postMessage(message);
  };
  self.onmessage = async ({ data }: MessageEvent<unknown>) => {
    try {
      const result = await work(data as never, (...progress) => {
        reply({ progress });
      });
      reply({ result });
    } catch (error) {
      reply({ error: messageOf(error) });
    }
  };
}
