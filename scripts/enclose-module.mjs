const IMPORT = /^import [^;]*;$/gm;
const EXPORTS = /^export \{([^}]*)\};$/m;

const blankLinesFor = (text) => text.replace(/.+/g, '');

/**
 * Moves the body of an ES module from esbuild into a function, with every line where it was.
 * V8 compiles a function's variables that are never reassigned into the code, but loads and checks a module's `var` at
 * each use, and bundlers turn every top-level `const` into a `var`. They leave the inside of a function alone.
 */
export function encloseModule(code) {
  const imports = code.match(IMPORT) ?? [];
  const bindings = code
    .match(EXPORTS)[1]
    .split(',')
    .map((binding) => binding.trim().split(' as '));
  const names = bindings.map((binding) => binding.at(-1));
  const locals = bindings.map(([local]) => local);
  const body = code.replace(IMPORT, blankLinesFor).replace(EXPORTS, blankLinesFor);
  // An array, since a minifier has to keep the keys of an object.
  return `export const [${names}] = (() => {${body}\nreturn [${locals}];\n})();\n${imports.join('\n')}\n`;
}
