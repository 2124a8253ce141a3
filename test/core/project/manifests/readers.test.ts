import assert from 'node:assert/strict';
import { sameName } from '../../../../src/core/project/manifests/names';
import { isManifest, readManifests } from '../../../../src/core/project/manifests/readers';
import { nodeFiles } from '../../../../src/node/files/files';
import { Folder } from '../../../support/repository';
import { assertDeclares, tryManifest } from './reading';

const PARSED = [
  'package.json',
  'deno.jsonc',
  'pyproject.toml',
  'Pipfile',
  'Cargo.toml',
  'pom.xml',
  'a/App.csproj',
  'composer.json',
  'pubspec.yaml',
  'compose.yaml',
  'Taskfile.yml',
  'gradle/libs.versions.toml',
  '.github/workflows/ci.yml',
  'mise.toml',
];
const SCANNED = [
  'requirements-dev.txt',
  'requirements/base.txt',
  'setup.py',
  'setup.cfg',
  'go.mod',
  'build.gradle.kts',
  'Gemfile',
  'a.gemspec',
  'Package.swift',
  'Podfile',
  'A.xcodeproj/project.pbxproj',
  '.nvmrc',
  '.tool-versions',
  'Dockerfile.dev',
  'api.Dockerfile',
  'Makefile',
  'justfile',
  'project.godot',
];

describe('manifests', () => {
  it('are known by their paths', () => {
    assert.deepEqual(
      [...PARSED, ...SCANNED].filter((path) => !isManifest(path)),
      [],
    );
    const others = [
      'node_modules/a/package.json',
      'api/vendor/a/composer.json',
      '.venv/Makefile',
      'env/lib/site-packages/a/setup.py',
      'public/manifest.json',
      'ci.yml',
      'notes.txt',
      'requirements.md',
      'src/dockerfile.ts',
      'Dockerfile.dockerignore',
    ];
    assert.deepEqual(others.filter(isManifest), []);
  });

  for (const path of PARSED) {
    it(`marks a ${path} that does not parse as broken`, async () => {
      assert.deepEqual(await tryManifest({ [path]: '{ "a": [\n<<<<<<< HEAD\n' }), {
        path,
        dependencies: [],
        scripts: [],
        broken: true,
      });
    });
  }

  it('leaves out missing files and namesakes', async () => {
    const files = {
      'global.json': '{ "hello": "Hallo" }',
      'setup.py': 'print("Welcome")',
      'environment.yml': 'region: {{ x',
      'runtime.txt': '4 s',
    };
    assert.deepEqual(
      await readManifests(nodeFiles(new Folder(files).root), ['package.json', ...Object.keys(files)]),
      [],
    );
  });

  it('forgives values of the wrong shape', () =>
    assertDeclares(
      { 'package.json': '{ "name": 1, "scripts": [], "engines": null, "dependencies": { "a": {} } }' },
      ['npm a'],
    ));

  it('gets through long runs of one thing', async () => {
    for (const run of [' ', '"', "'a' ", '(', 'a.', '${', '/*', 'gem "a",\n', 'setup(', '\\\n', 'id ']) {
      const text = `setuptools ${run.repeat(100_000 / run.length)}!`;
      const folder = new Folder(Object.fromEntries(SCANNED.map((path) => [path, text])));
      assert.equal((await readManifests(nodeFiles(folder.root), SCANNED)).length, SCANNED.length);
    }
  });

  it('compares names as each ecosystem does', () => {
    assert.ok(sameName('python', 'Ruamel.YAML', 'ruamel_yaml'));
    assert.ok(sameName('cargo', 'serde-json', 'serde_json'));
    assert.ok(sameName('go', 'github.com/jackc/pgx/v5', 'github.com/jackc/pgx'));
    assert.ok(!sameName('npm', 'a-b', 'a_b'));
  });
});
