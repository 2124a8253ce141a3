import assert from 'node:assert/strict';
import { claude, cline, converse, countIn, opencode, withPacks } from './clients';
import { FORCED, LEASED } from './texts';

for (const client of [claude, opencode, cline]) {
  describe(`the packs in ${client.name}`, () => {
    it('the guard stops a forced push, and lets a safe one run with its warning', async () => {
      const user = withPacks(client.name, 'hooks', 'guard');
      const { last } = await converse(
        client,
        user,
        [...client.args('Push it'), ...client.withShell],
        [client.shell(FORCED), client.shell(LEASED)],
      );
      assert.deepEqual([user.project.has('forced.txt'), user.project.has('leased.txt')], [false, true]);
      assert.deepEqual([countIn(last, 'A forced push can erase'), countIn(last, 'may hold a key')], [1, 1]);
    });

    it('/code-review expands to ours', async () => {
      const user = withPacks(client.name, 'commands');
      const { first } = await converse(client, user, client.skillArgs('code-review'), client.ending);
      assert.equal(countIn(first, 'Which findings are overstated?'), 1);
    });
  });
}
