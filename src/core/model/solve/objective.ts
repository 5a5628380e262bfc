import { dot, type Vector } from '../../math/vectors';

export interface Point {
  parameters: Vector;
  /** The log-likelihood, with any penalty. */
  value: number;
  /** The part of the value that is Firth's penalty. */
  firthPenalty?: number;
  /** How far rounding may have moved the value, where that is more than in any sum. */
  rounding?: number;
  gradient: Vector;
  /** Minus the matrix of second derivatives. */
  information?: Vector;
  accuracy: number;
  /** How badly the worst case is fitted, on the scale of the linear predictor. */
  worst: number;
}

/**
 * A step that suits most rows can still throw a rare level so far that its weights vanish, so the worst case may only
 * get worse by so much at a time.
 */
export const worstAllowed = (from: Point): number => 2 * from.worst + 8;

/** A function to maximise. */
export interface Objective {
  size: number;
  /** The cost of an evaluation with the information, in evaluations without it. 0 means "always ask for it". */
  informationCost: number;
  /** Set when the information only approximates the curvature, as under Firth's penalty. */
  isApproximate?: boolean;
  evaluate(parameters: Vector, withInformation: boolean): Promise<Point>;
}

/** On scaled columns, too weak to matter where the likelihood has a maximum. */
export const SLIGHT_RIDGE = 0.01;

/** The objective less strength / 2 times the sum of squared parameters. */
export function withRidge(objective: Objective, strength: number): Objective {
  return {
    size: objective.size,
    informationCost: objective.informationCost,
    async evaluate(parameters, withInformation) {
      const point = await objective.evaluate(parameters, withInformation);
      for (let at = 0; at < parameters.length; at++) {
        point.gradient[at] -= strength * parameters[at];
        if (point.information) point.information[at * parameters.length + at] += strength;
      }
      return { ...point, value: point.value - (strength * dot(parameters, parameters)) / 2 };
    },
  };
}
