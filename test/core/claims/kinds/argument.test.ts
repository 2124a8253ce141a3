import assert from 'node:assert/strict';
import { expectFindings, TECH } from '../../../support/expectations';
import { lines } from '../../../support/repository';

const PROJECT = {
  'pyproject.toml': '[project]\nname = "kiln"\n[project.scripts]\nkiln = "kiln.cli:main"\n',
  'kiln/cli.py': lines('fire = commands.add_parser("fire")', 'fire.add_argument("--cone")'),
  'kiln/extras.py': 'MORE = ["glaze"]\n',
};

describe("the arguments of a project's own program", () => {
  it('reports a subcommand or flag that its parser lacks', async () => {
    const { findings } = await expectFindings('stale-', {
      history: [PROJECT],
      bank: {
        [TECH]: lines(
          '```sh',
          'kiln fire --cone 6 «--slow»',
          'uv run kiln «cool»',
          'kiln glaze --help',
          'kiln fire -- --anything',
          'git commit --amend',
          '```',
        ),
      },
    });
    assert.equal(findings[0].text, 'kiln defines no "--slow".');
  });

  it("needs no other argument where the parser is surely the program's", async () => {
    const bank = { [TECH]: '`kiln «cool» «--slow»`\n' };
    await expectFindings('stale-', { history: [PROJECT], bank });
    const { 'kiln/cli.py': parser, ...rest } = PROJECT;
    await expectFindings('stale-', { history: [{ ...rest, 'kiln/cli/commands.py': parser }], bank });
    const named = "program.name('kiln');\nprogram.command('fire');\n";
    await expectFindings('stale-', {
      history: [{ 'package.json': '{ "name": "kiln" }', 'cli.js': `require('commander');\n${named}` }],
      bank,
    });
  });

  it('takes any first word for a program that has no subcommands', async () => {
    await expectFindings('stale-', {
      history: [{ ...PROJECT, 'kiln/cli.py': 'parser.add_argument("pot")\n' }],
      bank: { [TECH]: '`kiln vase «--slow»`\n' },
    });
  });

  it("keeps quiet where the parser may be another script's, or hands on what it does not know", async () => {
    await expectFindings('stale-', {
      history: [
        { ...PROJECT, 'kiln/cli.py': 'app = typer.Typer()\n', 'kiln/bench.py': PROJECT['kiln/cli.py'] },
      ],
      bank: { [TECH]: '`kiln cool --slow`\n' },
    });
    await expectFindings('stale-', {
      history: [{ ...PROJECT, 'kiln/cli.py': `${PROJECT['kiln/cli.py']}parser.parse_known_args()\n` }],
      bank: { [TECH]: '`kiln fire --cone 6 --slow`\n' },
    });
  });
});
