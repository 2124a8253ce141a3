import { UserError } from '../core/base/message';
import { codeOf } from '../node/files/systemErrors';
import { complain } from './output';

/** Says what went wrong and sets the exit code. */
export function fail(error: unknown): void {
  // Only a fault of ours needs its stack. The system's own words name the cause and the file.
  const isExpected = error instanceof UserError || codeOf(error) !== undefined;
  const fault = error instanceof Error ? (error.stack ?? error.message) : String(error);
  complain(`mb: ${isExpected ? (error as Error).message : fault}`);
  process.exitCode = error instanceof UserError && error.kind === 'refused' ? 1 : 2;
}
