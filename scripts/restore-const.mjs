/**
 * esbuild turns every top-level const into a var, which V8 then has to load and check at each use.
 * It does the same to a let, so the source keeps its few module-level variables in objects.
 */
export const restoreConst = (code) => code.replace(/^var (\w+ = )(?!\/\* @__PURE__ \*\/ \(\()/gm, 'const $1');
