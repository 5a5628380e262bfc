import { type Analysis, ANALYSIS_VERSION, AnalysisSchema } from '../spec/analysis';
import { parseJsonFile } from '../spec/json-file';
import { analysisFromVersion1 } from './version-1';

export const parseAnalysis = (text: string): Analysis =>
  parseJsonFile(text, AnalysisSchema, ANALYSIS_VERSION, analysisFromVersion1);
