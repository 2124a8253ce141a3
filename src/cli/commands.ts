import * as check from './check';
import * as clean from './clean';
import * as commit from './commit';
import * as context from './context';
import * as contract from './contract';
import * as doctor from './doctor';
import * as fix from './fix';
import * as formerNames from './formerNames';
import * as gitHook from './gitHook';
import * as gitMerge from './gitMerge';
import * as handoff from './handoff';
import * as history from './history';
import * as init from './init';
import * as migrate from './migrate';
import * as packs from './packs';
import * as query from './query';
import * as restore from './restore';
import * as reviewed from './reviewed';
import * as rules from './rules';
import * as servers from './servers';
import * as show from './show';
import * as status from './status';
import * as undo from './undo';
import * as update from './update';
import * as upgrade from './upgrade';
import * as verify from './verify';
import * as verifyIntegrity from './verifyIntegrity';

export const COMMANDS = [
  init,
  status,
  check,
  fix,
  verify,
  doctor,
  update,
  reviewed,
  clean,
  commit,
  context,
  query,
  show,
  handoff,
  contract,
  rules,
  packs,
  upgrade,
  migrate,
  verifyIntegrity,
  history,
  restore,
  undo,
  servers,
  gitHook,
  gitMerge,
  formerNames,
];
