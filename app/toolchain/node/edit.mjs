// Edits to other people's minified code. A new version that no longer matches fails the build.
export function edit(text, ...changes) {
  return changes.reduce((before, [pattern, replacement]) => {
    const after = before.replace(pattern, replacement);
    if (after === before) throw new Error(`nothing matches ${pattern}`);
    return after;
  }, text);
}
