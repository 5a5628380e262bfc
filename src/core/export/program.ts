// A saved model as a straight line of typed assignments, which each target language then only has to spell.
import { t } from '@vscode/l10n';
import {
  columnNamed,
  columnsIn,
  isComparison,
  parseExpression,
  type Expression,
  type Operation,
} from '../language/expression';
import { dateLiteral, evaluate, literalText } from '../prepare/evaluate';
import type { Lineage } from '../prepare/lineage';
import { stepColumn, stepInputs } from '../prepare/prepare';
import { binLevels, sortedCuts } from '../prepare/recode';
import { weighingExpression } from '../prepare/weigh';
import type { SavedInput, SavedModel } from '../spec/saved-model';
import type { FixedStep } from '../spec/steps';
import { matchLevel } from '../table/levels';
import { findColumn, withColumn, type Column, type Table } from '../table/table';
import type { Names } from './names';
import { refuseExport, type Op, type Scope, type Spelling } from './spelling';
import { readsAsNumbers } from './written-cells';

type Type = 'number' | 'text' | 'truth';

interface Code {
  code: string;
  type: Type;
  /** Its levels, for a column of numbers in which 1.1 and 1.10 differ. */
  asWritten?: () => string;
}

export interface Assignment {
  name: string;
  code: string;
  /** The column that it holds, for a comment. */
  column: string;
}

const ONE_ROW: Table = { rowCount: 1, lines: new Int32Array(1), columns: [] };

/** The value of an expression of numbers alone, which a language for columns may not take where a column is due. */
function constantOf(expression: Expression): number | undefined {
  if (columnsIn(expression).length > 0) return undefined;
  const column = evaluate(expression, '', { table: ONE_ROW, checksLevels: false });
  return column.kind === 'number' && !Number.isNaN(column.values[0]) ? column.values[0] : undefined;
}

function hasCall(expression: Expression, test: (name: Operation, args: Expression[]) => boolean): boolean {
  return (
    expression.kind === 'call' &&
    (test(expression.name, expression.args) || expression.args.some((arg) => hasCall(arg, test)))
  );
}

const mayBeInfinite = (expression: Expression): boolean =>
  hasCall(expression, (name, args) =>
    name === '/' || name === '^' ? !((constantOf(args[1]) ?? 0) > 0) : /^(log|exp)/.test(name),
  );

/** The columns whose gaps a step or a term might turn into a value. */
function tolerantColumns({ coding }: SavedModel, { steps }: Lineage): string[] {
  const expressions = coding.variables
    .flatMap((variable) => (variable.kind === 'number' ? [variable.parts[0].expression] : []))
    .concat(coding.offset ?? [])
    .map(parseExpression)
    .filter((expression) => hasCall(expression, (name) => ['missing', 'if', 'and', 'or'].includes(name)));
  return [...steps.flatMap(stepInputs), ...expressions.flatMap(columnsIn)];
}

export class Program {
  readonly assignments: Assignment[] = [];
  /** What a row must meet: that its cells can be read, and the filters. */
  readonly conditions: string[] = [];
  private readonly current = new Map<string, Code>();
  /** A table with no rows. Running the steps on it tells each column's kind and levels at each point. */
  private shapes: Table = { rowCount: 0, lines: new Int32Array(0), columns: [] };

  constructor(
    model: SavedModel,
    lineage: Lineage,
    readonly spelling: Spelling,
    private readonly names: Names,
  ) {
    const tolerant = tolerantColumns(model, lineage);
    for (const input of model.inputs)
      if (lineage.inputs.includes(input.name)) this.read(input, tolerant.includes(input.name));
    for (const step of lineage.steps) this.apply(step);
  }

  /** Names a value, and returns the name. */
  define(column: string, code: string, name = this.names.of(column)): string {
    this.assignments.push({ name, code, column });
    return name;
  }

  private op(name: Op, type: Type, ...args: string[]): Code {
    return { code: this.spelling.operations[name](...args), type };
  }

  private read(input: SavedInput, toleratesGaps: boolean): void {
    const { name, type, levels, dateFormat } = input;
    const { spelling } = this;
    const shape: Column =
      type === 'category'
        ? { kind: type, name, levels, codes: new Int32Array(0), notices: [] }
        : { kind: type, name, values: new Float64Array(0), notices: [] };
    this.shapes = withColumn(this.shapes, shape);
    const scope: Scope = {
      define: (code) => this.define(name, code),
      require: (condition) => this.conditions.push(condition),
      toleratesGaps,
    };
    if (type === 'date') {
      if (dateFormat === null)
        refuseExport(
          t('the dates in {0} have times, names or mixed formats, which exported code does not read.', name),
        );
      this.current.set(name, { code: spelling.readDate(input, dateFormat, scope), type: 'number' });
    } else if (readsAsNumbers(input)) {
      const code = spelling.readNumber(input, scope);
      let written: string | undefined;
      const asWritten = (): string => (written ??= this.readAsWritten(input, scope));
      this.current.set(name, { code, type: 'number', ...(type === 'number' && levels.length > 0 && { asWritten }) });
    } else this.current.set(name, { code: spelling.readText(input, scope), type: 'text' });
  }

  /** The levels of a column of numbers, from its cells. It reads them afresh, since a step may have replaced the column. */
  private readAsWritten(input: SavedInput, outer: Scope): string {
    const { operations, readText, readNumber, text } = this.spelling;
    const scope = { ...outer, define: (code: string) => this.define(input.name, code, this.names.fresh(input.name)) };
    const cells = readText(input, scope);
    const isListed = operations.in(cells, ...input.levels.map(text));
    return scope.define(operations['choose-text'](isListed, cells, operations['as-text'](readNumber(input, scope))));
  }

  private apply(step: FixedStep): void {
    if (step.kind === 'filter') {
      const condition = this.as('truth', this.compile(parseExpression(step.condition)));
      return void this.conditions.push(this.define(step.condition, condition, this.names.fresh('keep')));
    }
    const column = 'name' in step ? step.name : step.column;
    const { code, type, asWritten } = this.resultOf(step);
    if (code !== this.current.get(column)?.code)
      this.current.set(column, { code: this.define(column, code), type, asWritten });
    this.shapes = withColumn(this.shapes, stepColumn(step, this.shapes, false));
  }

  private resultOf(step: Exclude<FixedStep, { kind: 'filter' }>): Code {
    if (step.kind === 'derive') return this.value(parseExpression(step.expression));
    if (step.kind === 'intercepts')
      refuseExport(t("SQL would have to list every group's intercept. Score the file with Logit Lab."));
    if (step.kind === 'weigh') return this.value(weighingExpression(step));
    const { number, text, merge, bin } = this.spelling;
    const column = this.compile(columnNamed(step.column));
    const levels = (): string => this.as('text', this.category(step.column));
    switch (step.kind) {
      case 'order':
        return this.category(step.column);
      case 'merge':
        return {
          code: step.levels.length === 0 ? levels() : merge(levels(), step.levels.map(text), text(step.into)),
          type: 'text',
        };
      case 'missing-level':
        return this.op('fill', 'text', levels(), text(step.level));
      case 'rescale':
        return this.op('/', 'number', column.code, number(step.per));
      case 'fill':
        return this.op('fill', 'number', column.code, number(step.value));
      case 'bin': {
        const cuts = sortedCuts(step.cuts);
        const labels = binLevels(cuts, findColumn(this.shapes, step.column).kind === 'date');
        return { code: bin(column.code, cuts.map(number), labels.map(text)), type: 'text' };
      }
    }
  }

  private as(type: Type, value: Code): string {
    return value.type === type ? value.code : this.op(`as-${type}`, type, value.code).code;
  }

  /** An expression as a column: truth becomes 0 or 1, and what is not finite becomes missing. */
  private value(expression: Expression): Code {
    const value = this.compile(expression);
    if (value.type === 'truth') return this.op('as-number', 'number', value.code);
    return value.type === 'number' && mayBeInfinite(expression) ? this.op('finite', 'number', value.code) : value;
  }

  private compile(expression: Expression): Code {
    if (expression.kind === 'number') return { code: this.spelling.number(expression.value), type: 'number' };
    if (expression.kind === 'text') return { code: this.spelling.text(expression.value), type: 'text' };
    if (expression.kind === 'column') return this.current.get(findColumn(this.shapes, expression.name).name) as Code;
    const constant = constantOf(expression);
    if (constant !== undefined) return { code: this.spelling.number(constant), type: 'number' };
    const { name, args } = expression;
    if (isComparison(name)) return this.compare(name, args);
    if (name === 'missing') return this.op(name, 'truth', this.value(args[0]).code);
    const values = args.map((arg) => this.compile(arg));
    if (name === 'and' || name === 'or' || name === 'not')
      return this.op(name, 'truth', ...values.map((value) => this.as('truth', value)));
    if (name !== 'if') return this.op(name, 'number', ...values.map((value) => this.as('number', value)));
    const [test, ...branches] = values;
    const type = branches.some((branch) => branch.type === 'text') ? 'text' : 'number';
    const settled = constantOf(args[0]);
    if (settled !== undefined) return { code: this.as(type, branches[settled === 0 ? 1 : 0]), type };
    return this.op(
      type === 'text' ? 'choose-text' : 'if',
      type,
      this.as('truth', test),
      ...branches.map((branch) => this.as(type, branch)),
    );
  }

  private compare(name: Operation, args: Expression[]): Code {
    const [first, ...others] = args;
    if (first.kind === 'text' && others[0].kind !== 'text') return this.compare(name, [others[0], first]);
    const shape = evaluate(first, '', { table: this.shapes, checksLevels: false });
    const levels = shape.kind === 'category' ? shape.levels : undefined;
    const isText = [first, ...others.filter((other) => other.kind !== 'text')].some(
      (arg) => this.compile(arg).type === 'text',
    );
    const operand = (arg: Expression): string => {
      if (isText) return this.as('text', this.compile(arg));
      const code = this.as('number', this.compile(arg));
      return constantOf(arg) === undefined ? this.op('comparable', 'number', code).code : code;
    };
    const rights = others.map((other) => {
      const literal = literalText(other);
      if (!levels || literal === undefined)
        return other.kind === 'text' ? this.spelling.number(dateLiteral(other.value)) : operand(other);
      const level = levels[matchLevel(levels, literal)] ?? literal;
      return isText ? this.spelling.text(level) : this.spelling.number(Number(level));
    });
    // Only fixed values can be listed in every language.
    if (name === 'in' && [first, ...others].some((arg, at) => (literalText(arg) === undefined) !== (at === 0)))
      return rights
        .map((right) => this.op('==', 'truth', operand(first), right))
        .reduce((a, b) => this.op('or', 'truth', a.code, b.code));
    return this.op(name, 'truth', operand(first), ...rights);
  }

  private category(name: string): Code {
    if (findColumn(this.shapes, name).kind === 'date')
      refuseExport(t('exported code does not treat dates as categories.'));
    const column = this.compile(columnNamed(name));
    return column.asWritten ? { code: column.asWritten(), type: 'text' } : column;
  }

  column(name: string): string {
    return this.compile(columnNamed(name)).code;
  }

  expression(source: string | Expression): string {
    return this.value(typeof source === 'string' ? parseExpression(source) : source).code;
  }

  /** A column as categories, and some of its levels as literals of the same type. Numbers are compared by value. */
  levelsOf(name: string, levels: readonly string[]): { code: string; literals: string[] } {
    const { code, type } = this.category(name);
    const { text, number } = this.spelling;
    return { code, literals: levels.map((level) => (type === 'text' ? text(level) : number(Number(level)))) };
  }

  hasLevel(name: string, levels: readonly string[]): string {
    const { code, literals } = this.levelsOf(name, levels);
    if (levels.length > 1) return this.op('in', 'truth', code, ...literals).code;
    const isText = this.category(name).type === 'text';
    return this.op('==', 'truth', isText ? code : this.op('comparable', 'number', code).code, ...literals).code;
  }
}
