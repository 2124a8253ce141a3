// Installs the package outside the checkout, in each way that the docs name. It needs the user's npm settings.
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { pathToFileURL } from 'node:url';
import { CHECKOUT } from '../setup/locations.mjs';
import { npm } from '../setup/programs.mjs';

const git = (cwd, ...args) => execFileSync('git', args, { cwd, encoding: 'utf8', stdio: 'pipe' });

/** The work tree as one commit, so that what is not yet committed is tested too. */
function repositoryIn(folder) {
  const listed = git(CHECKOUT, 'ls-files', '-z', '--cached', '--others', '--exclude-standard').split('\0');
  for (const file of listed.filter((name) => name && fs.existsSync(path.join(CHECKOUT, name))))
    fs.cpSync(path.join(CHECKOUT, file), path.join(folder, file));
  git(folder, 'init');
  git(folder, 'add', '--all');
  const settings = ['user.name=Test', 'user.email=test@example.invalid', 'commit.gpgSign=false'];
  git(folder, ...settings.flatMap((setting) => ['-c', setting]), 'commit', '--no-verify', '-m', 'Package');
  return `git+${pathToFileURL(folder)}`;
}

/** Returns the folder of each installation. */
export function installEachWay(scratch) {
  console.log('Installing from a tarball and from git…');
  const quietlyIn = (name, args) => {
    const cwd = path.join(scratch, name);
    fs.mkdirSync(cwd);
    fs.writeFileSync(path.join(cwd, 'package.json'), '{ "private": true }\n');
    npm([...args, '--prefer-offline', '--loglevel=error'], { cwd, stdio: ['ignore', 'ignore', 'inherit'] });
    return cwd;
  };
  const packed = quietlyIn('packed', ['pack', CHECKOUT]);
  const tarball = path.join(
    packed,
    fs.readdirSync(packed).find((name) => name.endsWith('.tgz')),
  );
  const url = repositoryIn(path.join(scratch, 'repository'));
  return {
    tarball: quietlyIn('tarball', ['install', tarball]),
    git: quietlyIn('git', ['install', url]),
    global: quietlyIn('global', [
      'install',
      '--global',
      '--install-links',
      '--prefix',
      path.join(scratch, 'global'),
      url,
    ]),
  };
}
