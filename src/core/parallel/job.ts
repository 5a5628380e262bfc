/** What a task may ask of the thread that runs it. */
export interface Files {
  /** Bytes `start` to `end` of a file. They are valid until the next call. */
  read(path: string, start: number, end: number): Uint8Array;
  /** The size, and a stamp that changes when the file does. */
  stat(path: string): { size: number; stamp: string };
  /** A name under which any thread can read what a gzip file holds. Any other file is its own content. */
  unpacked(path: string): Promise<{ content: string; isGzip: boolean }>;
  /** The files within a zip archive. It rejects, as do their reads, if the archive is damaged. */
  archive(path: string): Promise<Map<string, ArchivedFile>>;
}

export interface ArchivedFile {
  size: number;
  /** The first `most` bytes, or all of them, on shared memory. */
  read(most?: number): Promise<Uint8Array>;
}

export interface Caller {
  signal: AbortSignal;
  report: (progress: Progress) => void;
}

/** The threads of one engine. */
export interface WorkerPool {
  job(caller: Caller): Job;
}

/** Work that splits into numbered parts. The input is cloned to each thread, so bulk data lies in shared memory. */
export interface Task<Input, Output> {
  name: string;
  run(input: Input, part: number, files: Files): Output | Promise<Output>;
}

export interface Progress {
  stage: string;
  fraction?: number;
  /** The log-likelihood so far, as pairs of round and value. */
  logLiks?: [number, number][];
}

/** The heap that the texts of each engine take. All the engines of a process share one heap, and so one limit. */
export interface TextLedger {
  bytes: Float64Array;
  /** This engine's place in `bytes`. */
  own: number;
}

/** One request's use of the threads. Each wait on it rejects once the request is cancelled. */
export interface Job {
  files: Files;
  textLedger: TextLedger;
  /** Runs the parts on whichever threads are free, and returns their outputs in the order of the parts. */
  map<Input, Output>(task: Task<Input, Output>, input: Input, parts: number, stage?: string): Promise<Output[]>;
  /** Lets cancellation and other requests in. Long loops outside `map` call it. */
  pause(progress?: Progress): Promise<void>;
  /** Waits for work that other requests may share, and that goes on if this one is cancelled. */
  wait<T>(work: Promise<T>, stage: string): Promise<T>;
  /** Offers a curve to go with the next report of progress. It is computed only if one is sent. */
  show(curve: () => [number, number][]): void;
}

type SharedKind<T> = { new (buffer: SharedArrayBuffer): T; BYTES_PER_ELEMENT: number };

let allocated = 0;

/** The bytes of shared memory that this thread has ever asked for. */
export const sharedSoFar = (): number => allocated;

function shared<T>(kind: SharedKind<T>, length: number): T {
  allocated += length * kind.BYTES_PER_ELEMENT;
  return new kind(new SharedArrayBuffer(length * kind.BYTES_PER_ELEMENT));
}

export const sharedFloats = (length: number): Float64Array => shared<Float64Array>(Float64Array, length);
export const sharedInts = (length: number): Int32Array => shared<Int32Array>(Int32Array, length);
export const sharedBytes = (length: number): Uint8Array => shared<Uint8Array>(Uint8Array, length);

/** The half-open span of `total` items that falls to one of `parts` parts. */
export function spanOf(part: number, parts: number, total: number): [number, number] {
  return [Math.floor((part * total) / parts), Math.floor(((part + 1) * total) / parts)];
}

/** For a part of a task that runs tasks itself. It does them on its own thread, and cannot be cancelled. */
export function serialJob(files: Files): Job {
  return {
    files,
    textLedger: { bytes: new Float64Array(1), own: 0 },
    async map<Input, Output>(task: Task<Input, Output>, input: Input, parts: number) {
      const outputs: Output[] = [];
      for (let part = 0; part < parts; part++) outputs.push(await task.run(input, part, files));
      return outputs;
    },
    pause: () => Promise.resolve(),
    wait: (work) => work,
    show: () => undefined,
  };
}
