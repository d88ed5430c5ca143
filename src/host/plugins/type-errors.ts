// Plugins are loaded without checking their types, so `Rank.Queen` is just undefined. This finds such mistakes.
import { createRequire } from 'node:module';
import { resolve } from 'node:path';
import type TypeScript from 'typescript';
import { canonicalPath } from './entrants.js';
import { isUsersFile, OUR_FOLDER } from './imports.js';

export interface TypeMistake {
  message: string;
  /** It uses a name that prsi-sim does not have. Other errors may be harmless. */
  isSure: boolean;
}

const MAX_ERRORS = 10;
const MISSING_MEMBER = [2305, 2339, 2551, 2614, 2724];
const UNKNOWN_NAME = [2304, 2552];
/** Missing declarations of packages and of Node say nothing about the plugin. */
const MISSING_DECLARATIONS = [2307, 2503, 2580, 2584, 2591, 2792, 2882];

function lacksDeclaration({ code, file, start = 0, length = 0 }: TypeScript.Diagnostic): boolean {
  const name = file?.text.slice(start, start + length) ?? '';
  return MISSING_DECLARATIONS.includes(code) || (UNKNOWN_NAME.includes(code) && name in globalThis);
}

/** The user's own copy, or else one beside prsi-sim. From version 7 on it has no such interface. */
function findTypeScript(file: string): typeof TypeScript | undefined {
  for (const from of [resolve(file), resolve('package.json'), import.meta.url]) {
    try {
      const found = createRequire(from)('typescript');
      if (found.createProgram) return found;
    } catch {
      // It is not installed there.
    }
  }
  return undefined;
}

function isAboutOurs(
  ts: typeof TypeScript,
  program: TypeScript.Program,
  { file, start = 0 }: TypeScript.Diagnostic,
): boolean {
  const visit = (node: TypeScript.Node): boolean => {
    if (start < node.pos || start >= node.end) return false;
    if (ts.isImportDeclaration(node)) return /^['"]prsi-sim/.test(node.moduleSpecifier.getText());
    if (!ts.isPropertyAccessExpression(node) || node.name.getStart() !== start)
      return ts.forEachChild(node, visit) ?? false;
    // Adding a field of one's own is no misspelling.
    if (
      ts.isBinaryExpression(node.parent) &&
      node.parent.left === node &&
      node.parent.operatorToken.getText().match(/^(\?\?|\|\|)?=$/)
    )
      return false;
    const members = program.getTypeChecker().getTypeAtLocation(node.expression).getProperties();
    const declared = members.flatMap((member) => member.declarations ?? []);
    return declared.some((one) => resolve(one.getSourceFile().fileName).startsWith(OUR_FOLDER));
  };
  return file !== undefined && visit(file);
}

/** Those of a plugin and the user's files that it imports. Undefined if TypeScript is not installed. */
export function typeErrorsOf(file: string): TypeMistake[] | undefined {
  const ts = findTypeScript(file);
  if (!ts) return undefined;
  const program = ts.createProgram([resolve(file)], {
    target: ts.ScriptTarget.ESNext,
    module: ts.ModuleKind.Preserve ?? ts.ModuleKind.ESNext,
    moduleResolution: ts.ModuleResolutionKind.Bundler,
    lib: ['lib.esnext.d.ts'],
    types: [],
    strict: false,
    noEmit: true,
    allowJs: true,
    checkJs: true,
    allowImportingTsExtensions: true,
    resolveJsonModule: true,
    paths: {
      'prsi-sim': [`${OUR_FOLDER}src/index.d.ts`],
      'prsi-sim/core': [`${OUR_FOLDER}src/core.d.ts`],
      'prsi-sim/strategies/*': [`${OUR_FOLDER}strategies/*.d.ts`, `${OUR_FOLDER}strategies/*/node.d.ts`],
    },
  });
  const sources = program
    .getSourceFiles()
    .filter((one) => !one.isDeclarationFile && isUsersFile(resolve(one.fileName)));
  const errors = sources.flatMap((source) =>
    program.getSemanticDiagnostics(source).flatMap((found) => {
      const isSure = MISSING_MEMBER.includes(found.code) && isAboutOurs(ts, program, found);
      // JavaScript has made no promises about its types.
      if (!isSure && (lacksDeclaration(found) || !/\.[cm]?tsx?$/.test(source.fileName))) return [];
      const { line } = source.getLineAndCharacterOfPosition(found.start ?? 0);
      const text = ts.flattenDiagnosticMessageText(found.messageText, '\n').split('\n')[0];
      return {
        message: `Type error in ${canonicalPath(source.fileName)}, line ${line + 1}: ${text}`,
        isSure,
      };
    }),
  );
  return errors.sort((a, b) => Number(b.isSure) - Number(a.isSure)).slice(0, MAX_ERRORS);
}
