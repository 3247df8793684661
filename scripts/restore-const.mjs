/** esbuild turns every top-level const into a var, which V8 then has to load and check at each use. */
export const restoreConst = (code) => code.replace(/^var (\w+ = )/gm, 'const $1');
