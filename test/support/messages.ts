import fs from 'node:fs';
import path from 'node:path';
import ts from 'typescript';

const SOURCE = path.join(__dirname, '../../src');

/** The source files whose words can reach the editor. */
export function editorSources() {
  return ['core', 'node', 'workflows', 'extension']
    .flatMap((folder) =>
      fs
        .readdirSync(path.join(SOURCE, folder), { recursive: true, encoding: 'utf8' })
        .sort()
        .map((name) => path.join(SOURCE, folder, name)),
    )
    .filter((name) => name.endsWith('.ts'));
}

/** Each text that the editor can show: the first argument of `message` and `l10n.t` outside the other front ends. */
export function translatableTexts() {
  const texts = new Set<string>();
  for (const file of editorSources().filter(
    (name) => name !== path.join(SOURCE, 'extension', 'ui', 'wording.ts'),
  )) {
    const visit = (node: ts.Node) => {
      if (ts.isCallExpression(node) && /^(?:message|(?:vscode\.)?l10n\.t)$/.test(node.expression.getText())) {
        const [first] = node.arguments;
        if (!ts.isStringLiteralLike(first))
          throw new Error(`${file}: ${first.getText()} is no literal, so it cannot be translated.`);
        texts.add(first.text);
      }
      ts.forEachChild(node, visit);
    };
    visit(ts.createSourceFile(file, fs.readFileSync(file, 'utf8'), ts.ScriptTarget.Latest, true));
  }
  return [...texts];
}
