// The state of the working copy: git, a waiting handoff, the contract and the checksums.
import { CONTRACT_FILE } from '../../agents/contract/contract';
import { contractState, type ContractState } from '../../agents/contract/contracts';
import { CHECKSUM_FILE } from '../../agents/pmb';
import { HANDOFF_FILE } from '../../bank/layouts';
import { message, remedy, type Message } from '../../base/message';
import { checkIntegrity, describeChecked, differs } from '../../losses/integrity';
import { distrustOf } from '../../project/withoutGit';
import { ailment, type Examination } from './examination';

export const git: Examination = {
  name: 'git',
  async *run({ project, machine }) {
    const distrust = await distrustOf(project);
    if (distrust) yield ailment('warning', distrust.reason, distrust.remedy);
    else if (!(await project.git()))
      yield ailment(
        'warning',
        message('This project is not in a git repository.'),
        message('Run "git init". Renames and reviews are read from git.'),
      );
    else if (!(await project.history())?.commits.length)
      yield ailment(
        'info',
        message('Git has no commit yet, so nothing has an age.'),
        remedy({ job: 'commit', advice: 'Commit the bank with "mb commit".' }),
      );
    else if (machine.isLinkedWorktree)
      yield ailment(
        'info',
        message('This is a linked worktree, with a copy of the bank of its own.'),
        message('Update the bank in the main worktree.'),
      );
  },
};

export const WAITING_HANDOFF = ailment(
  'warning',
  message('A handoff is waiting.'),
  message('Have your agent merge it into the bank and delete it.'),
  HANDOFF_FILE,
);

export const handoff: Examination = {
  name: 'handoff',
  async *run({ project }) {
    if (await project.workspace.files.kindOf(HANDOFF_FILE)) yield WAITING_HANDOFF;
  },
};

export const CONTRACT_REMEDIES: Partial<Record<ContractState['state'], Message>> = {
  damaged: message('Correct the file, or delete it.'),
  expired: remedy({ job: 'endContract', advice: 'Close it with "mb contract --complete".' }),
};

export const contract: Examination = {
  name: 'contract',
  async *run({ project }) {
    const { state, summary } = await contractState(project.workspace.files, Date.now());
    const remedy = CONTRACT_REMEDIES[state];
    if (remedy) yield ailment(state === 'damaged' ? 'warning' : 'info', summary, remedy, CONTRACT_FILE);
  },
};

export const integrity: Examination = {
  name: 'integrity',
  async *run({ project }) {
    if (!(await project.workspace.files.kindOf(CHECKSUM_FILE))) return;
    const settling = remedy(
      { job: 'verifyIntegrity', advice: 'If that is meant, run "mb verify-integrity --accept".' },
      { job: 'history', advice: 'Otherwise see "mb history".' },
    );
    for (const each of (await checkIntegrity(project)).filter(differs))
      yield ailment(each.state === 'deleted' ? 'error' : 'warning', describeChecked(each), settling);
  },
};
