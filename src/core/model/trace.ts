import type { Job } from '../parallel/job';
import type { ParameterMap } from './design/parameters';
import type { Point } from './solve/objective';

export interface TracePoint {
  round: number;
  /** Milliseconds since training began. */
  time: number;
  logLik: number;
  accuracy: number;
  /** The first parameters, on the original scale. */
  coefficients: number[];
}

export const MOST_TRACED = 64;
const MOST_POINTS = 320;

/** A bounded record of a solver's rounds. When it fills up it keeps every second point, and always the last. */
export class Trace {
  private kept: TracePoint[] = [];
  private last?: TracePoint;
  private stride = 1;
  private readonly began = performance.now();
  /** How many rounds lowered the log-likelihood by more than rounding. */
  falls = 0;

  constructor(private readonly job: Job) {}

  get rounds(): number {
    return this.last?.round ?? 0;
  }

  get points(): TracePoint[] {
    return !this.last || this.kept.at(-1) === this.last ? this.kept : [...this.kept, this.last];
  }

  record({ value: objective, firthPenalty = 0, accuracy, parameters }: Point, map: ParameterMap): void {
    const value = objective - firthPenalty;
    if (this.last && value < this.last.logLik - 1e-9 * Math.abs(value)) this.falls++;
    const coefficients = [...map.toOriginal(parameters).subarray(0, MOST_TRACED)];
    const round = this.last ? this.last.round + 1 : 0;
    this.last = { round, time: performance.now() - this.began, logLik: value, accuracy, coefficients };
    // Early rounds move the most, so all of them stay.
    const isKept = (point: TracePoint): boolean => point.round < 40 || point.round % this.stride === 0;
    if (isKept(this.last)) this.kept.push(this.last);
    if (this.kept.length > MOST_POINTS) {
      this.stride *= 2;
      this.kept = this.kept.filter(isKept);
    }
    this.job.show(() => this.points.map((point) => [point.round, point.logLik]));
  }
}
