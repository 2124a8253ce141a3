// A pattern with a Unicode class takes long to build, and most texts do not need it.
const BEYOND_ASCII = /[\u0080-\uffff]/;

export function hasLetter(text: string): boolean {
  return /[A-Za-z]/.test(text) || (BEYOND_ASCII.test(text) && /\p{L}/u.test(text));
}

/** The lower-case words of a name in any naming style: `readHTTPBody`, `read_http_body`, `read-http-body`. */
export function wordsOfName(name: string): string[] {
  return name
    .replace(/([a-z\d])([A-Z])/g, '$1 $2')
    .replace(/([A-Z])([A-Z][a-z])/g, '$1 $2')
    .toLowerCase()
    .split(BEYOND_ASCII.test(name) ? /[^\p{L}\d]+/u : /[^a-z\d]+/)
    .filter(Boolean);
}

/** `STREAM_HOST`: an environment variable or a constant. */
export function isVariableName(name: string): boolean {
  return /^[A-Z][A-Z\d]*(?:_[A-Z\d]+)+$/.test(name);
}
