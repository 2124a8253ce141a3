// The whole loop in a real client. The model takes its ids from the batch that reached it.
import assert from 'node:assert/strict';
import { STUB } from '../../src/core/agents/stub';
import { holds, ledgerFiles, record } from '../core/verdicts/verified';
import { TECH } from '../support/expectations';
import { claude, cline, converse, countIn, opencode, withPacks, type Client } from './clients';
import type { Request, Script, Step } from './model';

const TIMER = 'src/timer.ts';
const CITED = { path: TIMER, quote: 'export const seconds = 90;' };

function kettle(client: Client, ...packs: string[]) {
  const user = withPacks(client.name, ...packs);
  user.project.commit({
    [TIMER]: `${CITED.quote}\n`,
    [TECH]: '# Tech\n\n- Boiling is timed.\n- Boiling takes a minute.\n',
  });
  return user;
}

const idIn = ({ text }: Request, words: string) => new RegExp(`\\[(\\w{10})\\] ${words}`).exec(text)?.[1];

/** A batch, an answer with an invented quote, its correction, and a check. */
function loop(batch: Step, send: (verdicts: object[]) => Step, check: Step): Script {
  const wrong = (request: Request, quote: string) => ({
    id: idIn(request, 'Boiling takes'),
    verdict: 'wrong',
    why: 'It takes 90 seconds.',
    evidence: [{ path: TIMER, quote }],
  });
  return [
    batch,
    (request) =>
      send([
        { id: idIn(request, 'Boiling is timed'), verdict: 'holds', evidence: [CITED] },
        wrong(request, 'export const minutes = 2;'),
      ]),
    (request) => send([wrong(request, CITED.quote)]),
    check,
  ];
}

function assertLoop([, batch, refusal, correction, check]: Request[]) {
  assert.match(batch.text, /Verify \d+ statements/);
  assert.match(refusal.text, new RegExp(`1 recorded, 1 refused[^]*${idIn(batch, 'Boiling takes')}: `));
  assert.match(correction.text, /1 recorded, 0 refused/);
  for (const words of ['[wrong-statement]', 'statements verified, 1 wrong'])
    assert.ok(countIn(check, words) > countIn(correction, words), `${words} in ${check.text.slice(-2000)}`);
}

for (const client of [cline, opencode, claude]) {
  describe(`verifying in ${client.name}`, () => {
    it('goes from a batch to the result through MCP', async () => {
      const user = kettle(client, 'mcp');
      const named = client === cline ? { project: user.project.root } : {};
      const tool = (name: string, input = {}) => ({
        tool: client.mcpTool(name),
        input: { ...named, ...input },
      });
      const script = loop(
        tool('verify_batch'),
        (verdicts) => tool('verify_record', { verdicts }),
        tool('check'),
      );
      assertLoop((await converse(client, user, client.args('verify memory bank'), script)).requests);
      assert.equal(ledgerFiles(user.project).length, 2);
    });

    it('does so by the skill and the terminal, and neither hooks nor guard object', async () => {
      const user = kettle(client, 'hooks', 'guard');
      user.mb('rules', '--agent', client.name);
      const send = (verdicts: object[]) =>
        client.shell(`echo '${JSON.stringify({ verdicts })}' | ${STUB} verify --record -`);
      const script = [
        ...loop(client.shell(`${STUB} verify`), send, client.shell(`${STUB} check`)),
        ...client.ending,
      ];
      const args = [...client.skillArgs('memory-bank-verify'), ...client.withShell];
      const { requests, first, last } = await converse(client, user, args, script);
      assert.equal(countIn(first, '# Verify the memory bank'), 1);
      assertLoop(requests);
      assert.equal(countIn(last, '[Memory Bank Keeper]'), 0);
    });
  });
}

describe('a statement whose citation an edit breaks', () => {
  for (const client of [claude, cline])
    it(`is named before ${client.name} stops`, async () => {
      const user = kettle(client, 'hooks');
      await record(user.project, holds('Boiling is timed', CITED));
      const script = [
        ...client.edit(user.project.path(TIMER), '90', '60'),
        ...client.ending,
        ...client.ending,
      ];
      const args = client === cline ? ['--yolo', 'Shorten it'] : client.args('Shorten it');
      const { requests, last } = await converse(client, user, args, script);
      const named = `${TECH}:3 ${TIMER} no longer has the line that was cited.`;
      assert.deepEqual(
        requests.filter(({ text }) => text.includes(named)),
        [last],
      );
    });
});
