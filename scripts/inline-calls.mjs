// An esbuild plugin that inlines calls into the functions tagged `@flatten`. V8 by itself inlines under a thousand bytes
// into a function, which is a fraction of what a pass does for one character.
//
// A call is inlined if its callee has no loop, and either is tagged `@inline` or is called outside any branch. The other
// calls are left to V8, which knows how often they run. An inlined body becomes a single expression.
// A method is chosen by the type of its object, so flattened code must not call one that a subclass overrides.
//
// In all code, the plugin also writes each numeric constant as its value, which spares a game's download the declaration.
import { resolve } from 'node:path';
import MagicString from 'magic-string';
import ts from 'typescript';

const some = (node, test) => test(node) || Boolean(ts.forEachChild(node, (child) => some(child, test)));
const hasTag = (fn, ...tags) => ts.getJSDocTags(fn).some(({ tagName }) => tags.includes(tagName.text));
const statementsOf = (node) => (!node ? [] : ts.isBlock(node) ? [...node.statements] : [node]);
const STATEMENTS = [
  ts.isBlock,
  ts.isIfStatement,
  ts.isReturnStatement,
  ts.isVariableStatement,
  ts.isExpressionStatement,
];

/** Whether a part of a function can be written within one expression. */
function isPlain(node) {
  if (ts.isStatement(node)) return STATEMENTS.some((is) => is(node));
  if (ts.isVariableDeclaration(node)) return node.initializer !== undefined;
  if (ts.isBindingElement(node))
    return ts.isObjectBindingPattern(node.parent) && !node.initializer && !node.dotDotDotToken;
  if (ts.isParameter(node)) return !node.questionToken && !node.dotDotDotToken;
  return !ts.isFunctionLike(node) && !ts.isObjectLiteralExpression(node);
}

function isBranch(node) {
  const { parent } = node;
  if (ts.isIfStatement(parent)) return node !== parent.expression;
  if (ts.isConditionalExpression(parent)) return node !== parent.condition;
  return ts.isBinaryExpression(parent) && node === parent.right && /&&|\|\||\?\?/.test(parent.operatorToken.getText());
}

/** A tagged function is expected to get past its early returns, and any other is not. */
function followsReturn(node) {
  const { statements } = node.parent;
  if (!statements || hasTag(ts.findAncestor(node, ts.isFunctionLike), 'inline', 'flatten')) return false;
  return statements.slice(0, statements.indexOf(node)).some((earlier) => some(earlier, ts.isReturnStatement));
}

const alwaysRuns = (node) =>
  ts.isFunctionLike(node) || (!isBranch(node) && !followsReturn(node) && alwaysRuns(node.parent));

function isTopLevel(declaration) {
  if (ts.isBindingElement(declaration)) return isTopLevel(declaration.parent.parent);
  const { parent } = ts.isVariableDeclaration(declaration) ? declaration.parent.parent : declaration;
  return parent !== undefined && ts.isSourceFile(parent) && !parent.isDeclarationFile;
}

const isConstant = (node) =>
  ts.isVariableDeclaration(node) && ts.isVarConst(node) && node.initializer !== undefined && isTopLevel(node);

/** Whether a node is a whole name, such as `a` or `a.b`, in a place where any expression may stand. */
const readsName = (node) =>
  ts.isEntityNameExpression(node) &&
  ts.isExpressionNode(node) &&
  node !== node.parent.name &&
  !ts.findAncestor(node, ts.isTypeNode);

/**
 * The `host` is the function that is being flattened, and gets the variables of what it inlines as `locals`.
 * A `scope` is one inlined call: its host, the text for `this`, and the text for each of the callee's variables.
 */
class Inliner {
  /** By path: the file's new code, and the imports and exports that inlined code needs. */
  modules = new Map();
  /** The declarations of the variables that change. */
  reassigned = new Set();

  constructor(program) {
    this.checker = program.getTypeChecker();
    const files = program.getSourceFiles().filter((file) => !file.isDeclarationFile);
    const survey = (node) => {
      if (ts.isIdentifier(node) && ts.isAssignmentTarget(node)) this.reassigned.add(this.declarationOf(node));
      ts.forEachChild(node, survey);
    };
    for (const [index, file] of files.entries()) {
      this.modules.set(resolve(file.fileName), { index, code: new MagicString(file.text), links: new Set() });
      survey(file);
    }
    for (const file of files) this.rewrite(file);
  }

  moduleOf(node) {
    return this.modules.get(resolve(node.getSourceFile().fileName));
  }

  declarationOf(node) {
    if (!ts.isIdentifier(node) && !ts.isPropertyAccessExpression(node)) return undefined;
    const symbol = this.checker.getSymbolAtLocation(node);
    return (symbol?.flags & ts.SymbolFlags.Alias ? this.checker.getAliasedSymbol(symbol) : symbol)?.valueDeclaration;
  }

  /** The function that a node calls, if the call is to be inlined. */
  calleeOf(node) {
    if (!ts.isCallExpression(node) || ts.isOptionalChain(node)) return undefined;
    const callee = this.checker.getResolvedSignature(node)?.declaration;
    if (!callee?.body || !(hasTag(callee, 'inline') || alwaysRuns(node))) return undefined;
    const hinders = (part) => !isPlain(part) || this.setsModuleVariable(part);
    return [...callee.parameters, callee.body].some((part) => some(part, hinders)) ? undefined : callee;
  }

  /** Only a variable's own module may set it. */
  setsModuleVariable(node) {
    return ts.isIdentifier(node) && ts.isAssignmentTarget(node) && isTopLevel(this.declarationOf(node));
  }

  /** TypeScript's own evaluator of enum members, which is given the top-level constants too. */
  fold = ts.createEvaluator({
    evaluateElementAccessExpression: () => ({}),
    evaluateEntityNameExpression: (name) => {
      const declaration = this.declarationOf(name);
      if (declaration && ts.isEnumMember(declaration)) return { value: this.checker.getConstantValue(declaration) };
      return declaration && isConstant(declaration) ? this.fold(declaration.initializer) : {};
    },
  });

  /** The text for a numeric constant's name. Its definition is folded too, or esbuild would keep the arithmetic. */
  literalFor(node) {
    const isDefinition = node.parent && isConstant(node.parent) && node === node.parent.initializer;
    const { value } = isDefinition || readsName(node) ? this.fold(node) : {};
    if (!Number.isFinite(value)) return undefined;
    return Object.is(value, -0) ? '(-0)' : `(${value})`;
  }

  /** Rewrites a node in its file. Calls are inlined only within a `host`. */
  rewrite(node, host) {
    const text = host && this.calleeOf(node) ? this.print(node, { host }) : this.literalFor(node);
    if (text) this.moduleOf(node).code.update(node.getStart(), node.end, text);
    else if (!ts.isFunctionLike(node)) ts.forEachChild(node, (child) => this.rewrite(child, host));
    else if (hasTag(node, 'flatten')) this.flatten(node);
    else ts.forEachChild(node, (child) => this.rewrite(child));
  }

  flatten({ body }) {
    const host = { module: this.moduleOf(body), locals: [] };
    this.rewrite(body, host);
    if (host.locals.length > 0) host.module.code.appendLeft(body.getStart() + 1, `let ${host.locals};`);
  }

  /** An expression's text, as the host has to write it. */
  print(node, scope) {
    const callee = this.calleeOf(node);
    if (callee) return this.expand(node, callee, scope);
    const name = this.literalFor(node) ?? (scope.names && this.rename(node, scope));
    if (name) return name;
    const { text } = node.getSourceFile();
    let printed = '';
    let at = node.getStart();
    ts.forEachChild(node, (child) => {
      printed += text.slice(at, child.getStart()) + this.print(child, scope);
      at = child.end;
    });
    return printed + text.slice(at, node.end);
  }

  rename(node, { names, self, host }) {
    if (node.kind === ts.SyntaxKind.ThisKeyword) return self;
    const declaration = this.declarationOf(node);
    if (!declaration || !isTopLevel(declaration)) return names.get(declaration);
    const home = this.moduleOf(declaration);
    const alias = `${declaration.name.text}$${home.index}`;
    home.links.add(`export { ${declaration.name.text} as ${alias} };`);
    host.module.links.add(`import { ${alias} } from ${JSON.stringify(declaration.getSourceFile().fileName)};`);
    return alias;
  }

  expand(call, callee, outer) {
    const scope = { host: outer.host, names: new Map() };
    const steps = [];
    if (ts.isMethodDeclaration(callee)) scope.self = this.evaluate(call.expression.expression, outer, steps);
    for (const [i, parameter] of callee.parameters.entries()) {
      const given = call.arguments[i];
      this.bind(parameter, this.evaluate(given ?? parameter.initializer, given ? outer : scope, steps), scope, steps);
    }
    const { body } = callee;
    return `(${[...steps, ts.isBlock(body) ? this.sequence(statementsOf(body), scope) : this.print(body, scope)]})`;
  }

  /** Returns a name that keeps the present value of an expression, and adds the step that sets it, if one is needed. */
  evaluate(node, scope, steps) {
    const isStable =
      node.kind === ts.SyntaxKind.ThisKeyword ||
      (ts.isIdentifier(node) && !this.reassigned.has(this.declarationOf(node)));
    return isStable ? this.print(node, scope) : this.store(this.print(node, scope), scope, steps);
  }

  /** Each value gets a new variable. With shared ones, V8 boxes numbers in the passes. */
  store(value, { host: { locals } }, steps) {
    locals.push(`$${locals.length}`);
    steps.push(`${locals.at(-1)} = ${value}`);
    return locals.at(-1);
  }

  bind(declaration, value, scope, steps) {
    scope.names.set(declaration, this.reassigned.has(declaration) ? this.store(value, scope, steps) : value);
    for (const part of declaration.name.elements ?? [])
      this.bind(part, this.store(`${value}.${(part.propertyName ?? part.name).text}`, scope, steps), scope, steps);
  }

  /** The expression that does what some statements do, and has the value that they return. */
  sequence([first, ...rest], scope) {
    if (!first) return 'void 0';
    if (ts.isReturnStatement(first)) return first.expression ? this.print(first.expression, scope) : 'void 0';
    const steps = [];
    if (ts.isIfStatement(first)) {
      const returns = some(first, ts.isReturnStatement);
      const branch = (node) => `(${this.sequence([...statementsOf(node), ...(returns ? rest : [])], scope)})`;
      const test = this.print(first.expression, scope);
      steps.push(`(${test}) ? ${branch(first.thenStatement)} : ${branch(first.elseStatement)}`);
      if (returns) return steps[0];
    } else if (ts.isVariableStatement(first)) {
      for (const variable of first.declarationList.declarations)
        this.bind(variable, this.evaluate(variable.initializer, scope, steps), scope, steps);
    } else {
      steps.push(this.print(first.expression, scope));
    }
    return [...steps, this.sequence(rest, scope)].join();
  }
}

/** The plugin, for the module `entry` and all that it imports. */
export function inlineCalls(entry) {
  const { config } = ts.readConfigFile('tsconfig.json', ts.sys.readFile);
  const { options } = ts.parseJsonConfigFileContent(config, ts.sys, process.cwd());
  const { modules } = new Inliner(ts.createProgram([resolve(entry)], options));
  return {
    name: 'inline-calls',
    setup(build) {
      build.onLoad({ filter: /\.ts$/ }, ({ path }) => {
        const { code, links } = modules.get(path);
        const map = code.generateMap({ source: path, includeContent: true, hires: 'boundary' }).toUrl();
        return { loader: 'ts', contents: [code, ...links, `//# sourceMappingURL=${map}`].join('\n') };
      });
    },
  };
}
