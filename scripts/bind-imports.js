// V8 reads an imported or exported binding through a cell at every use, and never folds it. A constant that
// is private to its module is folded. This gives the hot modules private constants in place of both.
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import ts from 'typescript';

const isExport = (modifier) => modifier.kind === ts.SyntaxKind.ExportKeyword;

/** `import { a } from 'm'` becomes `import { a as a$ } from 'm'; const a = a$;`. */
function boundImport({ importClause, moduleSpecifier }) {
  const elements = importClause?.namedBindings?.elements;
  if (!elements?.length || importClause.name) return undefined;
  const renamed = elements.map(({ name, propertyName = name }) => `${propertyName.text} as ${name.text}$`);
  const constants = elements.map(({ name }) => `${name.text} = ${name.text}$`);
  return `import { ${renamed.join(', ')} } from ${moduleSpecifier.getText()}; const ${constants.join(', ')};`;
}

/** `export const a = 1` becomes `const a = 1; const a$ = a; export { a$ as a };`. */
function boundExport(statement) {
  const { declarations, flags } = statement.declarationList;
  const name = declarations[0].name.text;
  const isOneConstant = name !== undefined && declarations.length === 1 && flags & ts.NodeFlags.Const;
  if (!isOneConstant || !statement.modifiers?.some(isExport)) return undefined;
  return `${statement.declarationList.getText()}; const ${name}$ = ${name}; export { ${name}$ as ${name} };`;
}

function bound(statement) {
  if (ts.isImportDeclaration(statement)) return boundImport(statement);
  return ts.isVariableStatement(statement) ? boundExport(statement) : undefined;
}

/** Rewrites the compiled modules under a folder, line for line. They must not import one another in a cycle. */
export function bindImports(folder) {
  for (const entry of readdirSync(folder, { recursive: true }).filter((name) => name.endsWith('.js'))) {
    const file = join(folder, entry);
    let text = readFileSync(file, 'utf8');
    const { statements } = ts.createSourceFile(file, text, ts.ScriptTarget.Latest, true);
    for (const statement of statements.toReversed()) {
      const [start, end] = [statement.getStart(), statement.end];
      text = text.slice(0, start) + (bound(statement) ?? text.slice(start, end)) + text.slice(end);
    }
    writeFileSync(file, text);
  }
}
