// What comes with a language or is chosen in a settings file, and so is in no list of dependencies.
import { joinPath } from '../../../base/paths';
import type { Part } from '../../../project/technologies/parts';
import type { Citation } from '../../../verdicts/verdict';
import { citeMatch } from '../declarations';
import { isSample, type Survey } from '../survey';
import { isTest, readSources, type SourceFile } from './sources';

type Sign = [part: Part, name: string, file: RegExp, line: RegExp];

const SETTINGS =
  /(?:^|\/)(?:[^/]+\.(?:prisma|csproj)|settings(?:\/\w+)?\.py|Cargo\.toml|package\.json|deno\.jsonc?|pubspec\.yaml|config\/database\.(?:php|yml)|CMakeLists\.txt)$/;
const MOST_SETTINGS = 40;

/** As Prisma, Django, SQLx, Diesel, SeaORM, Laravel and Rails name their database. */
const chosenStore = (name: string, words: string): Sign => [
  'data',
  name,
  SETTINGS,
  new RegExp(
    [
      String.raw`\bprovider\s*=\s*"(?:${words})"`,
      String.raw`django\.db\.backends\.(?:${words})\b`,
      String.raw`^(?:sqlx|diesel|sea-orm)\s*=\s*\{[^{}]{0,200}?"(?:sqlx-)?(?:${words})"`,
      String.raw`'default' => env\('DB_CONNECTION', '(?:${words})'`,
      String.raw`\badapter: (?:${words})\b`,
    ].join('|'),
    'm',
  ),
];

const SIGNS: Sign[] = [
  ['framework', 'SwiftUI', /\.swift$/, /^import SwiftUI\b/m],
  ['framework', 'UIKit', /\.swift$/, /^import UIKit\b/m],
  ['framework', 'Tkinter', /\.py$/, /^(?:import|from) tkinter\b/m],
  ['framework', 'LÖVE', /\.lua$/, /^function love\.(?:load|draw|update)\b/m],
  ['framework', 'WPF', /\.csproj$/, /<UseWPF>true/i],
  ['framework', 'Windows Forms', /\.csproj$/, /<UseWindowsForms>true/i],
  ['framework', 'VS Code extension API', /package\.json$/, /"vscode":\s*"[\^>~]=?1\./],
  ['framework', 'React Router', /package\.json$/, /"@react-router\/dev"/],
  chosenStore('PostgreSQL', 'postgres|postgresql|pgsql'),
  chosenStore('MySQL', 'mysql2?'),
  chosenStore('SQLite', 'sqlite3?'),
  chosenStore('MongoDB', 'mongodb'),
  chosenStore('SQL Server', 'sqlserver|sqlsrv'),
  ['data', 'SQLite', /\.(?:py|[cm]?[jt]s)$/, /^import sqlite3\b|from ['"](?:node|bun):sqlite['"]/m],
  ['data', 'MySQL', /\.php$/, /\bnew mysqli\(|\bmysqli_connect\(|["']mysql:host=/],
  ['data', 'Firestore', /\.[jt]sx?$/, /from ['"]firebase(?:-admin)?\/firestore['"]/],
  ['data', 'SwiftData', /\.swift$/, /^import SwiftData\b/m],
  ['data', 'Core Data', /\.swift$/, /^import CoreData\b/m],
  ['tests', '`go test`', /_test\.go$/, /^func Test\w+\(/m],
  ['tests', '`cargo test`', /\.rs$/, /#\[(?:\w+::)?test\]|#\[cfg\(test\)\]/],
  ['tests', '`flutter test`', /pubspec\.yaml$/, /^ +flutter_test:/m],
  ['tests', '`node --test`', /\.(?:[cm]?[jt]s|json)$/, /['"]node:test['"]|\bnode [^"\n]{0,80}--test\b/],
  ['tests', '`bun test`', /\.[jt]sx?$/, /from ['"]bun:test['"]/],
  ['tests', '`deno test`', /\.[jt]sx?$/, /^Deno\.test\(/m],
  ['tests', 'Jest', /package\.json$/, /"react-scripts test\b/],
  ['tests', 'pytest', /\.py$/, /^import pytest\b/m],
  ['tests', 'unittest', /\.py$/, /^class \w+\(unittest\.TestCase\)/m],
  ['tests', "Django's test runner", /\.py$/, /^from django\.test import\b/m],
  ['tests', 'JUnit', /\.(?:java|kt)$/, /^import org\.junit\./m],
  ['tests', 'kotlin.test', /\.kt$/, /^import kotlin\.test\./m],
  ['tests', 'XCTest', /\.swift$/, /^import XCTest\b/m],
  ['tests', 'Swift Testing', /\.swift$/, /^import Testing\b/m],
  ['tests', 'Minitest', /\.rb$/, /< (?:ActiveSupport::TestCase|Minitest::Test)\b/],
  ['tests', 'CTest', /CMakeLists\.txt$/, /^\s*enable_testing\(/m],
];

export interface Shown {
  part: Part;
  name: string;
  evidence: Citation[];
}

export async function shownByCode(survey: Survey, sources: SourceFile[]): Promise<Shown[]> {
  const settings = survey.paths.filter((path) => SETTINGS.test(path) && !isSample(path));
  const files = [...(await readSources(survey, settings.slice(0, MOST_SETTINGS))), ...sources];
  return SIGNS.flatMap(([part, name, file, line]) => {
    for (const { path, text } of files) {
      if (!file.test(path) || (part !== 'tests' && isTest(path))) continue;
      const citation = citeMatch(joinPath(survey.home, path), text, line);
      if (citation) return [{ part, name, evidence: [citation] }];
    }
    return [];
  });
}
