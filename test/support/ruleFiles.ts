/** Mostly TypeScript, with a backend in Rust. */
export const CODE = Object.fromEntries(
  [
    'src/a.ts',
    'src/b.ts',
    'src/c.ts',
    'src/d.ts',
    'backend/rates.rs',
    'backend/zones.rs',
    'tools/stamp.py',
  ].map((path) => [path, '\n']),
);

export const RUST_RULE =
  '# Rust style\n\n- Errors in Rust are values of the one enum.\n- Keep the Rust modules flat.\n';
