// A saved model as a straight line of typed assignments, which each target language then only has to spell.
import { t } from '@vscode/l10n';
import {
  call,
  type Expression,
  isComparison,
  numberLiteral,
  type Operation,
  parseExpression,
  textLiteral,
} from '../language/expression';
import { designColumns } from '../model/coding/columns';
import { dateLiteral, literalText } from '../prepare/evaluate';
import { stepColumn } from '../prepare/prepare';
import { binLevels, sortedCuts } from '../prepare/recode';
import { refuse } from '../report/notice';
import type { Lineage } from '../scoring/lineage';
import type { SavedInput, SavedModel } from '../spec/saved-model';
import type { FixedStep } from '../spec/steps';
import { matchLevel } from '../table/levels';
import { type Column, findColumn, type Table, withColumn } from '../table/table';

type Type = 'number' | 'text' | 'truth';
export type Op = Operation | 'choose-text' | 'as-number' | 'as-truth' | 'as-text' | 'finite';

/** How a language writes values. Its operations must pass a missing value on, as SQL's do. */
export interface Spelling {
  number: (value: number) => string;
  text: (value: string) => string;
  variable: (name: string) => string;
  operations: Record<Op, (...args: string[]) => string>;
  readNumber: (input: SavedInput) => string;
  readText: (input: SavedInput) => string;
  readDate: (input: SavedInput, format: string) => string;
}

interface Code {
  code: string;
  type: Type;
}

export interface Assignment {
  name: string;
  code: string;
  /** The column that it holds, for a comment. */
  column: string;
}

export function refuseExport(reason: string): never {
  refuse('not-exportable', t('Nothing was written: {0}', reason));
}

export class Program {
  readonly assignments: Assignment[] = [];
  /** Conditions that a row must meet: the filters. */
  readonly filters: string[] = [];
  private readonly current = new Map<string, Code>();
  /** A table with no rows. Running the steps on it tells each column's kind and levels at each point. */
  private shapes: Table = { rowCount: 0, lines: new Int32Array(0), columns: [] };

  constructor(
    private readonly model: SavedModel,
    lineage: Lineage,
    private readonly spelling: Spelling,
    private readonly prefix: string,
  ) {
    for (const input of model.inputs) if (lineage.inputs.includes(input.name)) this.read(input);
    for (const step of lineage.steps) this.apply(step);
  }

  private assign(column: string, { code, type }: Code): void {
    const name = `${this.prefix}${this.assignments.length + 1}`;
    this.assignments.push({ name, code, column });
    this.current.set(column, { code: this.spelling.variable(name), type });
  }

  private op(name: Op, type: Type, ...args: string[]): Code {
    return { code: this.spelling.operations[name](...args), type };
  }

  private read(input: SavedInput): void {
    const { name, type, levels, dateFormat } = input;
    const shape: Column =
      type === 'category'
        ? { kind: type, name, levels, codes: new Int32Array(0), notices: [] }
        : { kind: type, name, values: new Float64Array(0), notices: [] };
    this.shapes = withColumn(this.shapes, shape);
    if (type === 'date') {
      if (dateFormat === null)
        refuseExport(
          t('the dates in {0} have times, names or mixed formats, which exported code does not read.', name),
        );
      this.assign(name, { code: this.spelling.readDate(input, dateFormat), type: 'number' });
    } else if (type === 'number' || (input.ofNumbers && levels.every((level) => String(Number(level)) === level))) {
      this.assign(name, { code: this.spelling.readNumber(input), type: 'number' });
      if (type === 'category') this.makeText(name);
    } else this.assign(name, { code: this.spelling.readText(input), type: 'text' });
  }

  private makeText(column: string): void {
    const value = this.compile({ kind: 'column', name: column });
    if (value.type === 'text') return;
    if (findColumn(this.shapes, column).kind === 'date')
      refuseExport(t('exported code does not treat dates as categories.'));
    this.assign(column, this.op('as-text', 'text', this.as('number', value)));
  }

  private apply(step: FixedStep): void {
    if (step.kind === 'filter')
      return void this.filters.push(this.as('truth', this.compile(parseExpression(step.condition))));
    if (step.kind === 'merge' || step.kind === 'missing-level' || step.kind === 'order') this.makeText(step.column);
    const expression = this.expressionOf(step);
    if (expression) this.assign(step.kind === 'derive' ? step.name : step.column, this.value(expression));
    this.shapes = withColumn(this.shapes, stepColumn(step, this.shapes, false));
  }

  private expressionOf(step: Exclude<FixedStep, { kind: 'filter' }>): Expression | undefined {
    if (step.kind === 'derive') return parseExpression(step.expression);
    const column: Expression = { kind: 'column', name: step.column };
    switch (step.kind) {
      case 'order':
        return undefined;
      case 'merge':
        return step.levels.length === 0
          ? undefined
          : call('if', call('in', column, ...step.levels.map(textLiteral)), textLiteral(step.into), column);
      case 'rescale':
        return call('/', column, numberLiteral(step.per));
      case 'fill':
      case 'missing-level':
        return call(
          'if',
          call('missing', column),
          step.kind === 'fill' ? numberLiteral(step.value) : textLiteral(step.level),
          column,
        );
      case 'bin': {
        const cuts = sortedCuts(step.cuts);
        const levels = binLevels(cuts, findColumn(this.shapes, step.column).kind === 'date');
        return cuts.reduceRight(
          (rest, cut, at) => call('if', call('<', column, numberLiteral(cut)), textLiteral(levels[at]), rest),
          textLiteral(levels[cuts.length]),
        );
      }
    }
  }

  private as(type: Type, value: Code): string {
    if (type === 'text' || value.type === type) return value.code;
    return this.op(type === 'number' ? 'as-number' : 'as-truth', type, value.code).code;
  }

  /** An expression as a column: truth becomes 0 or 1, and what is not finite becomes missing. */
  private value(expression: Expression): Code {
    const value = this.compile(expression);
    return value.type === 'text' || expression.kind === 'column'
      ? value
      : this.op('finite', 'number', this.as('number', value));
  }

  private compile(expression: Expression): Code {
    if (expression.kind === 'number') return { code: this.spelling.number(expression.value), type: 'number' };
    if (expression.kind === 'text') return { code: this.spelling.text(expression.value), type: 'text' };
    if (expression.kind === 'column') return this.current.get(findColumn(this.shapes, expression.name).name) as Code;
    const { name, args } = expression;
    if (isComparison(name)) return this.compare(name, args);
    const values = args.map((arg) => this.compile(arg));
    if (name === 'and' || name === 'or' || name === 'not')
      return this.op(name, 'truth', ...values.map((value) => this.as('truth', value)));
    if (name === 'missing') return this.op(name, 'truth', this.value(args[0]).code);
    if (name !== 'if') return this.op(name, 'number', ...values.map((value) => this.as('number', value)));
    const type = values[1].type === 'text' ? 'text' : 'number';
    return this.op(
      type === 'text' ? 'choose-text' : 'if',
      type,
      this.as('truth', values[0]),
      this.as(type, values[1]),
      this.as(type, values[2]),
    );
  }

  private compare(name: Operation, [first, ...others]: Expression[]): Code {
    if (first.kind === 'text' && others[0].kind !== 'text') return this.compare(name, [others[0], first]);
    const left = this.compile(first);
    const shape = first.kind === 'column' ? findColumn(this.shapes, first.name) : undefined;
    const levels = shape?.kind === 'category' ? shape.levels : [];
    const rights = others.map((other) => {
      const literal = literalText(other);
      if (left.type === 'text' && literal !== undefined)
        return this.spelling.text(levels[matchLevel(levels, literal)] ?? literal);
      return other.kind === 'text'
        ? this.spelling.number(dateLiteral(other.value))
        : this.as(left.type === 'text' ? 'text' : 'number', this.compile(other));
    });
    return this.op(name, 'truth', this.as(left.type === 'text' ? 'text' : 'number', left), ...rights);
  }

  column(name: string): string {
    return this.compile({ kind: 'column', name }).code;
  }

  /** Whether a column has one of some levels. A column of numbers is compared by value. */
  hasLevel(name: string, levels: readonly string[]): string {
    if (findColumn(this.shapes, name).kind === 'date')
      refuseExport(t('exported code does not treat dates as categories.'));
    const { code, type } = this.compile({ kind: 'column', name });
    const literals = levels.map((level) =>
      type === 'text' ? this.spelling.text(level) : this.spelling.number(Number(level)),
    );
    return this.op(levels.length === 1 ? '==' : 'in', 'truth', code, ...literals).code;
  }

  /** Every column of the design matrix, the intercept first. */
  design(): { name: string; code: string }[] {
    const { coding } = this.model;
    return designColumns(coding).map(({ name, term, picks }) => {
      const factors = (coding.terms[term]?.factors ?? []).map(({ variable: index }, at) => {
        const variable = coding.variables[index];
        if (variable.kind === 'number') return this.value(parseExpression(variable.parts[picks[at]].expression)).code;
        return this.op('as-number', 'number', this.hasLevel(variable.label, [variable.levels[picks[at]]])).code;
      });
      return {
        name,
        code:
          factors.length === 0 ? this.spelling.number(1) : factors.reduce((a, b) => this.op('*', 'number', a, b).code),
      };
    });
  }

  /** Conditions that every category has a level that the model knows. */
  knownLevels(): string[] {
    return this.model.coding.variables.flatMap((variable) =>
      variable.kind === 'category' ? [this.hasLevel(variable.label, variable.levels)] : [],
    );
  }
}
