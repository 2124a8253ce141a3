import { findProgram, succeeds } from '../setup/programs.mjs';

const NAMESPACES = ['--net', '--pid', '--fork', '--kill-child', '--mount-proc'];

/**
 * What to put before a command so that it has only loopback and leaves no process behind.
 * Empty where the system does not allow that; the clients' proxy setting then keeps them on loopback.
 */
export function isolation() {
  const unshare = process.platform === 'linux' && findProgram('unshare');
  const ip = findProgram('ip', '/usr/sbin/ip');
  if (!unshare || !ip) return [];
  const inside = ['/bin/sh', '-c', '"$0" link set lo up && "$@"', ip];
  const attempts = [NAMESPACES, ['--map-root-user', ...NAMESPACES]].map((flags) => [...flags, ...inside]);
  const working = attempts.find((args) => succeeds(unshare, [...args, 'true'], { stdio: 'ignore' }));
  return working ? [unshare, ...working] : [];
}
