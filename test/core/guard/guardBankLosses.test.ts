// Each command is only text here: nothing runs.
import assert from 'node:assert/strict';
import { judgeCall } from '../../../src/core/guard/guard';
import { nodeFiles } from '../../../src/node/files/files';
import { Folder } from '../../support/repository';

const inBank = (names: string) => names.split(' ').map((name) => `memory-bank/${name}.md`);
const CORE = inBank('activeContext progress techContext');
const PAGES = [...CORE, ...inBank('scratch tasks/one tasks/two')];

const UNIX = { root: '/home/dev/app', home: '/home/dev', folder: '/home/dev/app' };
const WINDOWS = { root: 'C:\\Users\\dev\\app', home: 'C:\\Users\\dev', folder: 'C:\\Users\\dev\\app' };

const BASH = {
  block: String.raw`
    rm memory-bank/*.md
    rm -f ./memory-bank/*
    rm -rf memory-*
    rm -rf {dist,memory-bank}
    rm memory-bank/{activeContext,progress,techContext}.md
    rm -f **/*.md
    rm -rf ~/app/memory-bank/
    rm -rf "$(git rev-parse --show-toplevel)/memory-bank"
    cd memory-bank && rm *.md
    cd src; cd ../memory-bank; rm -f -- *
    (cd src && ls); rm -r memory-bank
    pushd src; popd; rm -r memory-bank
    cd src; cd -; rm -r memory-bank
    dir=memory-bank; rm -rf "$dir"
    for f in memory-bank/*.md; do rm "$f"; done
    for f in memory-bank/*.md; do : > "$f"; done
    bash -c 'cd memory-bank; rm *'
    git rm -r memory-bank
    git rm -rf .
    git rm '*.md'
    git -C memory-bank rm -q *.md
    find memory-bank -type f -delete
    find . -name '*.md' -not -path './node_modules/*' -delete
    find . -type d -name memory-bank -exec rm -rf {} +
    find memory-bank -name '*.md' -exec rm {} \;
    find memory-bank -type f -exec truncate -s 0 {} +
    find memory-bank -type f -exec sh -c ': > "$1"' _ {} \;
    find memory-bank -print0 | xargs -0 rm -f
    find memory-bank -type f | while read f; do rm "$f"; done
    ls memory-bank/*.md | grep -v keep | xargs rm
    find memory-bank | grep '\.md$' | xargs rm
    git ls-files memory-bank | xargs git rm
    rm $(find memory-bank -name '*.md')
    npx rimraf memory-bank
    shred -u memory-bank/*.md
    mv memory-bank /tmp/old
    mv -t /tmp memory-bank/*
    > memory-bank/progress.md
    : > memory-bank/progress.md
    echo -n "" > memory-bank/progress.md
    printf '' >| memory-bank/scratch.md
    cat /dev/null > memory-bank/progress.md
    cp /dev/null memory-bank/progress.md
    truncate -s 0 memory-bank/progress.md
    truncate --size=0 memory-bank/*.md
    dd if=/dev/null of=memory-bank/progress.md
    tee memory-bank/progress.md < /dev/null
    echo | tee memory-bank/progress.md
    sed -i '1,$d' memory-bank/progress.md
    sed s/a/b/ memory-bank/progress.md > memory-bank/progress.md
    cd memory-bank && grep -v done progress.md | sort > ./progress.md`,
  confirm: String.raw`
    rm memory-bank/progress.md
    unlink memory-bank/progress.md
    git rm memory-bank/progress.md
    rm -r memory-bank/tasks
    mv memory-bank old-notes
    git mv memory-bank/progress.md docs/
    rsync -a --delete empty/ memory-bank/`,
  pass: String.raw`
    rm memory-bank/scratch.md
    rm -f memory-bank/*.bak memory-bank/.DS_Store
    rm *.md
    rm -f *
    rm -rf dist/* src/memory-bank memory-bank.zip
    cd docs && rm -f *.md
    (cd memory-bank && ls); rm -f *.md
    for f in memory-bank/*.md; do wc -l "$f"; done
    for f in dist/*.md; do rm "$f"; done
    git rm -r --cached memory-bank
    git rm -rn memory-bank
    git rm src/old.ts
    git commit -m "rm memory-bank/*.md"
    find . -name '*.pyc' -delete
    find . -type f \( -name '*.orig' -o -name '*.rej' \) -delete
    find . -name __pycache__ -type d -exec rm -rf {} +
    find . -name node_modules -prune -exec rm -rf {} +
    find . -maxdepth 1 -name '*.md' -delete
    find . -path ./memory-bank -prune -o -name '*.md' -exec rm {} +
    find . -name '*.md' ! -path './memory-bank/*' -delete
    find memory-bank -empty -delete
    find memory-bank -name '*.md' -exec wc -l {} +
    find . -type f | grep '\.pyc$' | xargs rm
    git ls-files --deleted | xargs git rm
    mv memory-bank/tasks/*.md memory-bank/archive/
    mv memory-bank/progress.md memory-bank/archive/2030.md
    mv /tmp/new.md memory-bank/progress.md
    cp -r memory-bank /tmp/backup
    rsync -a --delete memory-bank/ /tmp/backup/
    echo "- Done" >> memory-bank/progress.md
    echo >> memory-bank/progress.md
    echo "- [x] Done" > memory-bank/progress.md
    printf -- '- Done\n' > memory-bank/scratch.md
    { echo a; echo; } | tee memory-bank/progress.md
    find . -name '*.md' -exec rm -f {}.bak \;
    find . -name '*.md' | while read f; do rm -f "$f.orig"; done
    find memory-bank | grep '\.bak$' | xargs rm
    rsync -a --delete src/ out/ --exclude memory-bank
    echo "# Progress" > memory-bank/progress.md
    { echo a; echo b; } > memory-bank/progress.md
    echo "$(cat memory-bank/progress.md) more" > memory-bank/progress.md
    cat memory-bank/*.md > /tmp/all.md
    : > memory-bank/new.md
    truncate -s 0 server.log
    sed -i '/^$/d' memory-bank/progress.md`,
};

const POWERSHELL = {
  block: String.raw`
    Remove-Item memory-bank\*.md
    Remove-Item -Path .\Memory-Bank -Recurse -Force
    Remove-Item dist, memory-bank -Recurse
    Remove-Item memory-bank\* -Include *.md
    $bank = "memory-bank"; Remove-Item $bank -Recurse
    Set-Location memory-bank; del *
    Get-ChildItem memory-bank | Remove-Item
    gci -Recurse -Filter *.md | Remove-Item -Force
    Get-ChildItem memory-bank -Recurse | ForEach-Object { Remove-Item $_.FullName }
    cmd /c del /q memory-bank
    cmd /c del /s *.md
    Move-Item memory-bank -Destination C:\Temp
    Clear-Content memory-bank\progress.md
    Set-Content memory-bank\progress.md ""
    Set-Content -Path memory-bank\progress.md -Value $null
    $null > memory-bank\progress.md
    "" | Out-File memory-bank\progress.md
    New-Item memory-bank\progress.md -Force
    cmd /c "type nul > memory-bank\progress.md"`,
  confirm: String.raw`
    Remove-Item memory-bank\progress.md
    Rename-Item memory-bank notes`,
  pass: String.raw`
    Remove-Item memory-bank -Recurse -WhatIf
    Remove-Item memory-bank\* -Include *.tmp
    Get-ChildItem -Recurse -Include bin,obj | Remove-Item -Recurse -Force
    Get-ChildItem -Recurse *.log | Remove-Item
    Get-ChildItem -Recurse | Where-Object Length -eq 0 | Remove-Item
    cmd /c del /s *.pyc
    Rename-Item memory-bank\progress.md status.md
    Set-Content memory-bank\progress.md "# Progress"
    Write-Output "- Done" > memory-bank\progress.md
    (Get-Content memory-bank\progress.md) | Set-Content memory-bank\progress.md
    New-Item memory-bank -ItemType Directory -Force`,
};

describe('the guard, on a command that may lose pages', () => {
  let folder: Folder;
  before(() => (folder = new Folder(Object.fromEntries(PAGES.map((page) => [page, '# Page\n'])))));

  async function tierOf(script: string, around: typeof UNIX) {
    const { ruling } = await judgeCall(
      {
        files: nodeFiles(folder.root),
        around,
        steps: [],
        modes: { readFirst: 'off', docFirst: 'off', contract: 'warn' },
        now: 0,
        findBanks: () => Promise.resolve({ folders: ['memory-bank'], pages: PAGES, core: CORE }),
      },
      {
        scripts: [script],
        isPowerShell: around === WINDOWS,
        writes: [],
        reads: [],
        asksReader: false,
        records: false,
      },
    );
    return ruling?.tier ?? 'pass';
  }

  for (const [commands, around] of [
    [BASH, UNIX],
    [POWERSHELL, WINDOWS],
  ] as const)
    for (const [tier, scripts] of Object.entries(commands))
      for (const script of scripts.trim().split(/\s*\n\s*/))
        it(`${tier}: ${script}`, async () => assert.equal(await tierOf(script, around), tier));
});
