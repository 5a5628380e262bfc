/** The views of the Model page that hold one model's results. */
export const MODEL_VIEWS = ['summary', 'effects', 'validation', 'diagnostics', 'points'] as const;
export type ModelView = (typeof MODEL_VIEWS)[number];
