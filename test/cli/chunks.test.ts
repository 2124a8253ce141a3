import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { Linter, type Rule } from 'eslint';
import { builtCli } from '../support/cli';

const EXPORTED =
  'ExpressionStatement > AssignmentExpression[left.object.name="module"][left.property.name="exports"] > ObjectExpression > Property > Identifier.value';

/** For each variable that the script exports, whether a function assigns to it. */
function assignedLater(script: string) {
  const answers: boolean[] = [];
  const rule: Rule.RuleModule = {
    create: ({ sourceCode }) => ({
      [EXPORTED](node: Rule.Node) {
        const scope = sourceCode.getScope(node);
        if (scope.block.type !== 'Program') return;
        const variable = scope.references.find(({ identifier }) => identifier === node)!.resolved!;
        answers.push(variable.references.some((use) => use.isWrite() && use.from.variableScope !== scope));
      },
    }),
  };
  const problems = new Linter().verify(script, {
    languageOptions: { sourceType: 'commonjs' },
    plugins: { own: { rules: { rule } } },
    rules: { 'own/rule': 'error' },
  });
  assert.deepEqual(problems, []);
  return answers;
}

describe("the build's chunks", () => {
  it('export no variable that changes later, since they are linked by value', () => {
    assert.deepEqual(assignedLater('var a,b=()=>{a=1};module.exports={x:a,b};'), [true, false]);
    const folder = path.dirname(builtCli());
    const answers = fs
      .readdirSync(folder)
      .filter((name) => name.startsWith('chunk-'))
      .flatMap((name) =>
        assignedLater(fs.readFileSync(path.join(folder, name), 'utf8')).map((isLater) => ({ name, isLater })),
      );
    assert.ok(answers.length > 100);
    assert.deepEqual(
      answers.filter(({ isLater }) => isLater),
      [],
    );
  });
});
