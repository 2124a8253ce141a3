import { message, type Message } from '../../base/message';
import { findSecrets, type Secret, type SecretKind } from '../../base/secrets/secrets';
import type { Problem, PageRule } from '../rule';

const MESSAGES: Record<SecretKind, (issuer: string) => Message> = {
  token: (issuer) =>
    message('This looks like an access token ({0}). Remove it, and revoke it if it was shared.', issuer),
  'private-key': () => message('This is a private key. Remove it, and replace the key if it was shared.'),
  'url-password': () => message('This URL holds a password. Remove it, and change it if it was shared.'),
  password: () => message('This looks like a real password. Remove it, and change it if it was shared.'),
  key: () => message('This looks like a real key. Remove it, and revoke it if it was shared.'),
};

export const messageAbout = ({ kind, issuer = '' }: Pick<Secret, 'kind' | 'issuer'>): Message =>
  MESSAGES[kind](issuer);

export const secret: PageRule = {
  name: 'secret',
  check: ({ pages }) =>
    pages.flatMap((file) =>
      findSecrets(file.document.text).map(({ range, ...found }): Problem => ({
        file,
        range,
        level: 'error',
        message: messageAbout(found),
        // Angle brackets would make an HTML tag, which a preview hides.
        fixes: [
          {
            title: message('Replace with a placeholder'),
            safe: false,
            edits: [{ ...range, text: 'REDACTED' }],
          },
        ],
      })),
    ),
};
