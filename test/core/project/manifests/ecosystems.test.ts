import assert from 'node:assert/strict';
import { lines } from '../../../support/repository';
import { assertDeclares } from './reading';

describe('other package manifests', () => {
  it('reads a member of a Cargo workspace', () =>
    assertDeclares(
      {
        'crates/a/Cargo.toml': lines(
          '[package]',
          'rust-version = "1.80"',
          '[dependencies]',
          'serde.workspace = true',
          'pg = { package = "postgres", version = "0.19" }',
          '[target."cfg(unix)".dev-dependencies]',
          'nix = { path = "../nix" }',
        ),
        'Cargo.toml': lines('[workspace.dependencies]', 'serde = "1.0"'),
      },
      ['runtime rust 1.80..', 'cargo serde 1.0..2', 'cargo postgres 0.19..0.20', 'cargo nix dev'],
    ));

  it('reads go.mod', () =>
    assertDeclares(
      {
        'go.mod': lines(
          'module x',
          'go 1.24',
          'require a.io/a v1.2.0',
          'require (',
          '\ta.io/b/v2 v2.0.1 // indirect',
          '\ta.io/c v0.0.0-2024-abc',
          '\ta.io/d v1.0.0',
          ')',
          'replace a.io/d => ../d',
        ).replaceAll('\n', '\r\n'),
      },
      [
        'runtime go 1.24..',
        'go a.io/a 1.2.0..1.2.1',
        'go a.io/b/v2 2.0.1..2.0.2 indirect',
        'go a.io/c',
        'go a.io/d',
      ],
    ));

  it('reads a .NET project with central versions', () =>
    assertDeclares(
      {
        'src/App.csproj': `<Project Sdk="Microsoft.NET.Sdk.Web">
          <PropertyGroup><TargetFrameworks>net8.0-windows;net472;netstandard2.0</TargetFrameworks></PropertyGroup>
          <ItemGroup><PackageReference Include="A" />
            <PackageReference Include="B" PrivateAssets="all"><Version>$(bVersion)</Version></PackageReference>
          </ItemGroup></Project>`,
        'Directory.Packages.props':
          '<Project><ItemGroup><PackageVersion Include="a" Version="1.10" /></ItemGroup></Project>',
        'Directory.Build.props': '<Project><PropertyGroup><BVersion>2</BVersion></PropertyGroup></Project>',
      },
      [
        'runtime dotnet 8.0..8.1',
        'runtime dotnet 4.7.2..4.7.3',
        'nuget Microsoft.NET.Sdk.Web',
        'nuget A 1.10..1.11',
        'nuget B 2..3 dev',
      ],
    ));

  it('reads packages.config and global.json', async () => {
    await assertDeclares({ 'packages.config': '<packages><package id="A" version="1.2" /></packages>' }, [
      'nuget A 1.2..1.3',
    ]);
    await assertDeclares({ 'global.json': '{ "sdk": { "version": "8.0.100" } }' }, [
      'runtime dotnet 8.0..8.1',
    ]);
    await assertDeclares(
      { 'global.json': '{ "sdk": { "version": "8.0.100", "rollForward": "latestMajor" } }' },
      ['runtime dotnet 8.0..'],
    );
  });

  it('reads composer.json', async () => {
    const text =
      '{ "require": { "php": "^8.2" }, "require-dev": { "a/b": "~1.2" }, "scripts": { "ci": ["a", "b"] } }';
    const { scripts } = await assertDeclares({ 'composer.json': text }, [
      'runtime php 8.2..9',
      'composer a/b 1.2..2 dev',
    ]);
    assert.deepEqual(scripts, [{ runner: 'composer', name: 'ci', body: 'a && b' }]);
  });

  it('reads a Gemfile', () =>
    assertDeclares(
      {
        Gemfile: lines(
          'ruby "3.3.0"',
          'group :development, :test do',
          '  if x',
          '    gem "a", tag: "1.0"',
          '  end',
          '  gem "b"',
          'end',
          '# gem "gone"',
          "gem 'rails', '~> 7.1',",
          "  '>= 7.1.3'",
          'gem "c", group: :test',
        ),
      },
      ['runtime ruby 3.3.0..3.3.1', 'ruby a dev', 'ruby b dev', 'ruby rails 7.1.3..8', 'ruby c dev'],
    ));

  it('reads a gemspec', async () => {
    const text = lines(
      '  s.name    = "shop"',
      '  s.required_ruby_version = ">= 3.1"',
      '  s.add_dependency("a", ["~> 1.0"])',
      "  s.add_development_dependency 'b'",
    );
    const { name } = await assertDeclares({ 'shop.gemspec': text }, [
      'runtime ruby 3.1..',
      'ruby a 1.0..2',
      'ruby b dev',
    ]);
    assert.equal(name, 'shop');
  });

  it('reads pubspec.yaml', () =>
    assertDeclares(
      {
        'pubspec.yaml': lines(
          'environment:',
          '  sdk: ">=3.0.0 <4.0.0"',
          'dependencies:',
          '  flutter:',
          '    sdk: flutter',
          '  dio: ^5.1.0',
          'dev_dependencies:',
          '  lints:',
        ),
      },
      ['runtime dart 3.0.0..4.0.0', 'pub flutter', 'pub dio 5.1.0..6', 'pub lints dev'],
    ));

  it('reads Package.swift', () =>
    assertDeclares(
      {
        'Package.swift': `// swift-tools-version: 5.9
          let package = Package(name: "A", dependencies: [
            .package(url: "https://example.invalid/x/A.git", from: "0.4.0"),
            .package(url: "https://example.invalid/x/B", .upToNextMinor(from: "1.2.0")),
            .package(url: "https://example.invalid/x/C", "1.0.0"..<"3.0.0"),
            .package(url: "https://example.invalid/x/D", branch: "2"),
          ])`,
      },
      ['runtime swift 5.9..', 'swift A 0.4.0..1', 'swift B 1.2.0..1.3', 'swift C 1.0.0..3.0.0', 'swift D'],
    ));

  it("reads Xcode's package references and a Podfile", async () => {
    const project = lines(
      '1 = {',
      'isa = XCRemoteSwiftPackageReference;',
      'repositoryURL = "https://example.invalid/x/A.git";',
      'requirement = {',
      'kind = upToNextMajorVersion;',
      'minimumVersion = 5.8.0;',
      '};',
      '};',
    );
    await assertDeclares({ 'A.xcodeproj/project.pbxproj': project }, ['swift A 5.8.0..6']);
    await assertDeclares({ Podfile: "  pod 'Firebase/Auth', '~> 10.1'" }, ['swift Firebase 10.1..11']);
  });

  it('reads Unity and Godot projects', async () => {
    await assertDeclares({ 'Packages/manifest.json': '{ "dependencies": { "com.unity.a": "1.7.0" } }' }, [
      'npm com.unity.a 1.7.0..1.7.1',
    ]);
    await assertDeclares({ 'ProjectSettings/ProjectVersion.txt': 'm_EditorVersion: 6000.1.2f1' }, [
      'runtime unity 6000.1.2..6000.1.3',
      'runtime unity 6.1.2..6.1.3',
    ]);
    await assertDeclares(
      { 'project.godot': lines('[application]', 'config/features=PackedStringArray("4.3", "Mobile")') },
      ['runtime godot 4.3..4.4'],
    );
  });
});
