interface Waiting<Request, Result> {
  request: Request;
  resolve: (result: Result) => void;
  reject: (error: unknown) => void;
}

/** Runs several searches in step, so that what they ask for can be served together. Outside `run`, it is served at once. */
export class Lanes<Request, Result> {
  private running = 0;
  private readonly waiting: Waiting<Request, Result>[] = [];

  constructor(private readonly serve: (requests: Request[]) => Promise<Result[]>) {}

  /** Each lane may have only one request open. */
  ask(request: Request): Promise<Result> {
    return new Promise((resolve, reject) => {
      this.waiting.push({ request, resolve, reject });
      this.serveOnceAllWait();
    });
  }

  private serveOnceAllWait(): void {
    if (this.waiting.length < Math.max(1, this.running)) return;
    const batch = this.waiting.splice(0);
    this.serve(batch.map(({ request }) => request)).then(
      (results) => batch.forEach(({ resolve }, at) => resolve(results[at])),
      (error: unknown) => batch.forEach(({ reject }) => reject(error)),
    );
  }

  async run<Item, Output>(
    items: readonly Item[],
    width: number,
    work: (item: Item, at: number) => Promise<Output>,
  ): Promise<Output[]> {
    const outputs = new Array<Output>(items.length);
    let next = 0;
    const lane = async (): Promise<void> => {
      try {
        for (let at = next++; at < items.length; at = next++) outputs[at] = await work(items[at], at);
      } finally {
        next = items.length;
        this.running--;
        this.serveOnceAllWait();
      }
    };
    this.running = width;
    await Promise.all(Array.from({ length: width }, lane));
    return outputs;
  }
}
