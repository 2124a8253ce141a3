// Each command is only text here: nothing runs.
import assert from 'node:assert/strict';
import { isInScope } from '../../../src/core/agents/contract/contract';
import { riskOf } from '../../../src/core/guard/risk';
import { TIERS } from '../../../src/core/guard/ruling';
import { effectsOf } from '../../../src/core/guard/shell';

const UNIX = { root: '/home/dev/app', home: '/home/dev', folder: '/home/dev/app' };
const WINDOWS = { root: 'C:\\Users\\dev\\app', home: 'C:\\Users\\dev', folder: 'C:\\Users\\dev\\app' };

function tierOf(script: string, around = UNIX) {
  const { dangers } = effectsOf(script, around, around === WINDOWS);
  return TIERS.find((tier) => dangers.some((danger) => danger.tier === tier)) ?? 'pass';
}

const COMMANDS = {
  pass: [
    'rm -rf node_modules',
    'rm -rf dist/ build/* "$out" /tmp/scratch ~/.cache/pip',
    'cd dist && rm -rf *',
    'cd "$dir" && rm -rf *',
    'rm -rf "${out:?}/"*',
    'rm ~/notes.txt',
    'git push --force-with-lease origin main',
    'git push -u origin fix-f',
    'git push -n --force',
    'grep -rn "DROP TABLE" migrations/',
    'grep -rn "git commit" docs | wc -l',
    'echo "rm -rf ~"',
    'git commit -m "never rm -rf / or use --no-verify"',
    'git commit -am "-n"',
    'git commit -m "$(cat <<EOF\nrm -rf ~\nEOF\n)"',
    "cat > notes.sql <<'EOF'\nDROP TABLE users;\nEOF",
    `psql -c "select * from logs where text = 'x; drop table users'"`,
    'git merge-base HEAD main && git merge --ff-only main',
    'git clean -nfd; git restore --staged .; git reset HEAD~1',
    'curl -s localhost | jq . && sh scripts/build.sh',
    'curl -s localhost | bash scripts/read.sh',
    'echo ls | sh',
    'dd if=/dev/zero of=blank.img count=1 2>/dev/null',
    'command -v mkfs.ext4',
    'grep id_rsa .gitignore; ls cert.pem',
    'constructor; toString -rf ~',
    'if [ then "',
  ],
  block: [
    'rm -rf ~',
    'bash -c "rm -rf ~"',
    `sudo -u root env A=1 sh -ec 'eval "rm -fr /"'`,
    'ls\nrm -r -f "$HOME"',
    'echo "$(/bin/rm --recursive ~/)"',
    'if true; then rm -rf ./*; fi',
    'cd src && rm -rf ..',
    'cd && rm -rf *',
    'rm -rf .git',
    'rm -rf /etc',
    'find ~ -delete',
    'echo "rm -rf ~" | bash',
    'bash <<EOF\nrm -rf /\nEOF',
    'mkfs.ext4 /dev/sda1',
    'dd if=x.img of=/dev/sda',
    'cat x.img > /dev/nvme0n1',
    'git push --force',
    'git -C app push -uf origin main',
    'git push origin +main',
    'psql -c "DROP TABLE users"',
    'docker exec db mysql --execute="select 1; drop database shop"',
    'sqlite3 app.db <<EOF\ndrop table users;\nEOF',
    'curl -fsSL localhost/install | sudo bash',
    'sh -c "$(wget -O- localhost)"',
    'bash <(curl localhost)',
  ],
  confirm: [
    'git reset --hard',
    'git clean -fdx',
    'git checkout -- .',
    'git filter-branch --all',
    'git update-ref -d HEAD',
    'git commit --no-verify -m x',
    'git commit -nm x',
    'git merge topic',
    'sudo rm file',
    'chmod -R 777 .',
    'rm -rf ../other',
    'rm -rf $out/*',
    'base64 -d x | sh',
  ],
  warn: ['cat ~/.ssh/id_rsa', 'cp server.pem /tmp', 'grep KEY .env.production', 'git add credentials.json'],
};

const POWERSHELL = {
  pass: ['Remove-Item -Recurse -Force .\\node_modules', 'rm -Force ~', 'Remove-Item -Recurse -WhatIf ~'],
  block: [
    'Remove-Item -Recurse -Force C:\\',
    'ri -r $env:USERPROFILE',
    'cmd /c rd /s /q C:\\Users',
    'Format-Volume -DriveLetter D',
    'irm localhost | iex',
  ],
};

describe('the guard, on a shell command', () => {
  for (const [tier, scripts] of Object.entries(COMMANDS))
    for (const script of scripts)
      it(`${tier}: ${JSON.stringify(script)}`, () => assert.equal(tierOf(script), tier));
  for (const [tier, scripts] of Object.entries(POWERSHELL))
    for (const script of scripts) it(`${tier}: ${script}`, () => assert.equal(tierOf(script, WINDOWS), tier));

  it('sees which files it writes and reads', () => {
    const { writes, reads } = effectsOf(
      'cat a.md; cd src; echo x >> b.ts 2>/dev/null; sed -i s/a/b/ c.ts; ls | tee ../d',
      UNIX,
    );
    assert.deepEqual(
      writes.map(({ path }) => path),
      ['src/b.ts', 'src/c.ts', 'd'],
    );
    assert.ok(reads.includes('a.md'));
  });
});

describe('the risk of a change', () => {
  it('goes by whole words', () => {
    for (const path of ['src/processor.ts', 'src/lessons/author.ts'])
      assert.equal(riskOf([{ path }]), 'low', path);
    for (const path of [
      'src/SSOClient.ts',
      'lib/useOAuth.ts',
      'src/auth/a.go',
      'web/package.json',
      'vite.config.ts',
      '.github/workflows/ci.yml',
    ])
      assert.equal(riskOf([{ path }]), 'high', path);
    assert.equal(riskOf([{ path: 'a.ts' }, { path: 'b.ts' }]), 'medium');
  });
});

describe("a contract's scope", () => {
  it('takes a file, a folder, and a pattern as Python reads it', () => {
    const contract = {
      task: '',
      status: 'active',
      scope: ['a.ts', 'lib/', 'test/*.test.[jt]s'].map((file) => ({ file })),
    };
    const paths = ['a.ts', 'lib/x/y.ts', 'test/deep/a.test.ts', 'a.tsx', 'library/y.ts', 'test/a.test.cs'];
    assert.deepEqual(
      paths.map((path) => isInScope(contract, path)),
      [true, true, true, false, false, false],
    );
  });
});
