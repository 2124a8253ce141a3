import { wordsOfName } from '../../base/names';
import { remembering } from '../../base/remembering';
import type { Dependency } from '../../project/manifests/manifest';

const wordsOf = remembering(wordsOfName);

/**
 * People call a Maven artifact by some of the words of its group and name: `spring-data-redis` is
 * `org.springframework.boot:spring-boot-starter-data-redis`. One word alone would fit too many.
 */
export function isShortFor(name: string, dependency: Dependency): boolean {
  if (dependency.ecosystem !== 'maven') return false;
  const words = wordsOf(name);
  return words.length > 1 && words.every((word) => wordsOf(dependency.name).includes(word));
}
