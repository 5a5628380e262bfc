import { readdirSync, readFileSync } from 'node:fs';
import ts from 'typescript';

/** The first argument of every call of `t` in the source. One that is not a plain string could not be translated. */
export function usedMessages() {
  const messages = new Set();
  const visit = (node) => {
    if (ts.isCallExpression(node) && ts.isIdentifier(node.expression) && node.expression.text === 't') {
      if (!ts.isStringLiteral(node.arguments[0])) throw new Error(`Not a plain message: ${node.getText()}`);
      messages.add(node.arguments[0].text);
    }
    ts.forEachChild(node, visit);
  };
  const files = ['src', 'webview']
    .flatMap((root) => readdirSync(root, { recursive: true }).map((name) => `${root}/${name}`))
    .filter((name) => /\.tsx?$/.test(name));
  for (const file of files.sort())
    visit(ts.createSourceFile(file, readFileSync(file, 'utf8'), ts.ScriptTarget.Latest, true));
  return [...messages];
}
