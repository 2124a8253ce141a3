import { isUtf8 } from 'node:buffer';

interface Encoding {
  mark: Buffer;
  /** Undefined when the bytes are not valid in this encoding. */
  decode(bytes: Buffer): string | undefined;
  encode(text: string): Buffer;
}

const UTF8: Encoding = {
  mark: Buffer.alloc(0),
  decode: (bytes) => (isUtf8(bytes) ? bytes.toString('utf8') : undefined),
  encode: (text) => Buffer.from(text, 'utf8'),
};

const MARKED_ENCODINGS: Encoding[] = [
  { ...UTF8, mark: Buffer.from([0xef, 0xbb, 0xbf]) },
  {
    mark: Buffer.from([0xff, 0xfe]),
    decode: (bytes) => (bytes.length % 2 === 0 ? bytes.toString('utf16le') : undefined),
    encode: (text) => Buffer.from(text, 'utf16le'),
  },
  {
    mark: Buffer.from([0xfe, 0xff]),
    decode: (bytes) => (bytes.length % 2 === 0 ? Buffer.from(bytes).swap16().toString('utf16le') : undefined),
    encode: (text) => Buffer.from(text, 'utf16le').swap16(),
  },
];

/** Only a byte order mark tells encodings apart: a guess could garble the text on its way back. */
export function encodingOf(bytes: Buffer = Buffer.alloc(0)): Encoding {
  return (
    MARKED_ENCODINGS.find(
      ({ mark }) => mark[0] === bytes[0] && mark.equals(bytes.subarray(0, mark.length)),
    ) ?? UTF8
  );
}

export const isUtf16 = (bytes: Buffer): boolean => encodingOf(bytes).mark.length === 2;

/** The text without its byte order mark; undefined unless encoding it again gives the same bytes. */
export function decodeText(bytes: Buffer): string | undefined {
  const encoding = encodingOf(bytes);
  return encoding.decode(bytes.subarray(encoding.mark.length));
}

export function encodeText(text: string, encoding: Encoding): Buffer {
  return Buffer.concat([encoding.mark, encoding.encode(text)]);
}
