import assert from 'node:assert/strict';
import fc from 'fast-check';
import {
  compareVersions,
  intervalOf,
  javaVersion,
  leadingVersion,
  rangeOf,
} from '../../../../src/core/project/manifests/versions';
import { span } from './reading';
import { runs } from '../../../support/properties';

const readsAs = (
  read: (text: string) => ReturnType<typeof rangeOf>,
  cases: Record<string, string | undefined>,
) => assert.deepEqual(Object.fromEntries(Object.keys(cases).map((text) => [text, span(read(text))])), cases);

describe('version ranges', () => {
  it('reads npm ranges', () =>
    readsAs(rangeOf, {
      '1.2.3': '1.2.3..1.2.4',
      '^1.2': '1.2..2',
      '^0.4.1': '0.4.1..0.5',
      '^0.0.3': '0.0.3..0.0.4',
      '~1.2': '1.2..1.3',
      '~1': '1..2',
      '1.x': '1..2',
      '>= 20': '20..',
      '>=18 <21': '18..21',
      '1.2 - 2.3': '1.2..2.4',
      '^17 || ^19': '17..20',
      '^18 || >=20': '18..',
      '19.0.0-rc.1': '19.0.0..19.0.1',
      'v20.1': '20.1..20.2',
    }));

  it('reads Python and Ruby ranges', () =>
    readsAs(rangeOf, {
      '~=3.11': '3.11..4',
      '~=3.11.2': '3.11.2..3.12',
      '==2.*': '2..3',
      '>=3.9,<4,!=3.9.7': '3.9..4',
      '==1.0b2': '1.0..1.1',
      '<=2.1': '0..2.2',
      '~> 7.1, >= 7.1.3': '7.1.3..8',
      '~> 7': '7..8',
    }));

  it('follows the dialects of Cargo, Composer and pub', () => {
    readsAs((text) => rangeOf(text, 'cargo'), {
      '1.2': '1.2..2',
      '0.7': '0.7..0.8',
      '=1.2.3': '1.2.3..1.2.4',
      '1.2.*': '1.2..1.3',
    });
    readsAs((text) => rangeOf(text, 'composer'), {
      '~1.2': '1.2..2',
      '^7.4|^8.0': '7.4..9',
      '^2@dev': '2..3',
    });
    readsAs((text) => rangeOf(text, 'pub'), { '^0.0.3': '0.0.3..0.1', '^1.2.0+1': '1.2.0..2' });
  });

  it('reads Maven, Gradle and NuGet intervals', () =>
    readsAs(intervalOf, {
      '[1.0,2.0)': '1.0..2.0',
      '[1.5]': '1.5..1.6',
      '[3,)': '3..',
      '(,1.0],[1.2,2)': '0..2',
      '1.+': '1..2',
      '8.*': '8..9',
      '5.3.1.RELEASE': '5.3.1..5.3.2',
      '33.0-jre': '33.0..33.1',
      '${x}': undefined,
      '1.${x}': undefined,
      '[a,b]': undefined,
    }));

  it('reads tags and Java versions', () => {
    readsAs(leadingVersion, {
      '16-alpine': '16..17',
      'v2.1': '2.1..2.2',
      latest: undefined,
      '3.$': undefined,
      '4fa9c1e': undefined,
    });
    readsAs(javaVersion, {
      '1.8': '8..9',
      '1.8.0_392': '8..9',
      '17': '17..18',
      '21.0.2+13': '21.0.2..21.0.3',
    });
  });

  it('does not guess', () => {
    const unknown = [
      '',
      '*',
      'latest',
      'workspace:^1',
      'file:../1',
      'acme/2',
      '>=0',
      '^1 || next',
      '>2 <1',
      '0.0.0-exp-1',
      '7zip/x',
      '4fa9c1e',
    ];
    assert.deepEqual(
      unknown.filter((text) => rangeOf(text)),
      [],
    );
  });

  it('never gives an empty range', () => {
    const piece = fc.constantFrom(
      '0',
      '1',
      '12',
      '.',
      'x',
      '^',
      '~',
      '>',
      '<',
      '=',
      ' ',
      ',',
      '||',
      '-',
      '[',
      ')',
    );
    fc.assert(
      fc.property(fc.string({ unit: piece, maxLength: 9 }), (text) =>
        [rangeOf(text), intervalOf(text)].every(
          (range) => !range?.below || compareVersions(range.lowest, range.below) < 0,
        ),
      ),
      runs(1, 3000),
    );
  });
});
