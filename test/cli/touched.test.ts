import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import MarkdownIt from 'markdown-it';
import { depot, holds, PORT, record, SERVER, serverWith } from '../core/verdicts/verified';
import { SECRET } from '../support/agentProject';
import { mb, runMb } from '../support/cli';
import { TECH } from '../support/expectations';
import { Folder, lines } from '../support/repository';

/** A branch that breaks one citation, and changes what an unverified statement names. */
async function changed(unverified = '- The `timeout` is a minute.') {
  const project = depot({ [TECH]: lines('# Tech', '', '- The API listens on port 8080.', unverified) });
  await record(project, holds('port', PORT));
  const base = project.commit();
  project.commit({ [SERVER]: serverWith('app.listen(9090);', 'const timeout = 5') });
  return { project, base };
}

describe('mb check --since', () => {
  it('names the statements that the change touches in each format, and does not fail for them', async () => {
    const { project, base } = await changed();
    const check = (...args: string[]) => mb(project.root, 'check', '--strict', '--format', ...args);
    const text = await check('text', '--since', base);
    assert.equal(text.status, 0);
    assert.match(text.stdout, /touches 2 statements:\n.*:3 .*cited\.\n.*port 8080\.\n.*:4 It names timeout/);
    const { touched } = JSON.parse((await check('json', '--since', base)).stdout);
    assert.deepEqual(
      touched.map(({ file, line, text, reason }: Record<string, string>) => [file, line, text, reason]),
      [
        [TECH, 3, 'The API listens on port 8080.', 'evidence-changed'],
        [TECH, 4, 'The `timeout` is a minute.', 'names-change'],
      ],
    );
    const { stdout } = await check('github', '--since', base);
    assert.deepEqual(stdout.match(/(?<=^::notice file=\S+techContext\.md,)line=\d/gm), ['line=3', 'line=4']);
    assert.equal(JSON.parse((await check('json')).stdout).touched, undefined);
    assert.doesNotMatch((await check('text', '--since', 'HEAD')).stdout, /touches/);
  });

  it('adds them to the job summary, inert and without secrets', async () => {
    const { project, base } = await changed(
      `- The \`timeout\` is <img src=x> [a minute](https://example.invalid) with ${SECRET} \`\`\` @team`,
    );
    const job = new Folder({ summary: 'Earlier.\n\n' });
    const env = { GITHUB_STEP_SUMMARY: job.path('summary') };
    await runMb(['check', '--format', 'github', '--since', base], { cwd: project.root, env });
    const page = new MarkdownIt({ html: true, linkify: true }).render(job.read('summary'));
    assert.match(page, /^<p>Earlier\.[^]*touches 2 statements[^]*<code[^/]*\/[^]*a minute/);
    assert.doesNotMatch(page.replace(/<pre>[^]*?<\/pre>/g, ''), /<img|<a |@team|minute/);
    assert.ok(!page.includes(SECRET));
  });

  it("is done by the ci pack's own checker, in a fresh clone", async () => {
    const { project, base } = await changed();
    await mb(project.root, 'add', 'ci', '--yes');
    project.commit();
    const [clone, job] = [new Folder(), new Folder()];
    project.git('clone', '--quiet', '.', clone.root);
    const args = ['.memory-bank-keeper/check.cjs', 'check', '--format', 'github'];
    assert.ok(
      clone.read('.github/workflows/memory-bank.yml').includes(`node ${args.join(' ')} \${BASE:+--since`),
    );
    const env = { ...process.env, GITHUB_STEP_SUMMARY: job.path('summary') };
    const output = execFileSync(process.execPath, [...args, '--since', base], { cwd: clone.root, env });
    assert.match(output.toString(), /title=evidence-changed/);
    assert.match(job.read('summary'), /touches 2 statements[^]*no longer has the line[^]*port 8080/);
  });
});
