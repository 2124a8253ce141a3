import windowsStub from '../../../../templates/packs/run.cmd.txt';
import stub from '../../../../templates/packs/run.sh.txt';
import { OWN_FOLDER, STUB } from '../../agents/stub';
import type { GeneratedFile } from '../../changes/generatedFile';

/** Each script works with one kind of line ending only, whatever git is set to on the machine. */
const ATTRIBUTES = 'run text eol=lf\nrun.cmd text eol=crlf\ncheck.cjs -diff linguist-generated\n';

export const STUB_FILES: GeneratedFile[] = [
  { path: STUB, text: stub, executable: true },
  { path: `${STUB}.cmd`, text: windowsStub.replace(/\r?\n/g, '\r\n'), executable: true },
  { path: `${OWN_FOLDER}/.gitattributes`, text: ATTRIBUTES },
];
