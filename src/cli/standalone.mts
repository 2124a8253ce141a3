// One file that checks a project, which the ci pack commits to it.
import * as check from './check';
import * as doctor from './doctor';
import { runProgram } from './program';

void runProgram([check, doctor], process.argv.slice(2));
