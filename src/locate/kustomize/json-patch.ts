import { pointerStep } from '../../model/path.ts';
import { fieldAt, removeField, setField, type Traced, traced } from './traced.ts';
import type { Place, Written } from './written.ts';

/** Applies one operation of a JSON 6902 patch. */
export function applyOperation(root: Traced, operation: Written): void {
  const path = operation.at('path');
  const from = operation.at('from');
  const op = operation.at('op').text;
  if (op === 'remove') remove(root, path);
  if (op === 'add' || op === 'replace') put(root, path, valueOfOperation(operation), op === 'add');
  if (op !== 'move' && op !== 'copy') return;
  const source = nodeAt(root, stepsOf(from));
  if (op === 'move') remove(root, from);
  if (source) put(root, path, copyOf(source), true);
}

/** The loader has overwritten the values that are meant for a Secret with letters, so those are unknown. */
function valueOfOperation(operation: Written): Traced {
  const at = operation.at('value');
  return /^x[x\s]*$/.test(at.text) ? { at } : traced(at);
}

function stepsOf(pointer: Written): string[] {
  const steps = pointer.text.split('/').slice(1);
  return steps.map(pointerStep);
}

function nodeAt(root: Traced, steps: readonly string[]): Traced | undefined {
  return steps.reduce<Traced | undefined>((node, step) => node?.items?.at(Number(step)) ?? fieldAt(node, step), root);
}

function copyOf(node: Traced): Traced {
  const fields = node.fields && new Map([...node.fields].map(([key, field]) => [key, copyOf(field)]));
  return { ...node, fields, items: node.items?.map(copyOf) };
}

function remove(root: Traced, pointer: Written): void {
  const steps = stepsOf(pointer);
  const last = steps.pop() ?? '';
  const parent = nodeAt(root, steps);
  if (parent?.items) parent.items.splice(Number(last), 1);
  else if (parent) removeField(parent, last, { file: pointer.file, span: () => pointer.span() });
}

function put(root: Traced, pointer: Written, node: Traced, isInserted: boolean): void {
  const steps = stepsOf(pointer);
  const last = steps.pop() ?? '';
  const parent = nodeAt(root, steps);
  if (parent?.items) {
    const index = last === '-' ? parent.items.length : Number(last);
    const earlier = isInserted ? undefined : parent.items.at(index);
    parent.items.splice(index, isInserted ? 0 : 1, { ...node, earlier });
  } else if (parent) {
    setField(parent, last, { ...node, at: node.at && withKeyIn(pointer, node.at) });
  }
}

/** The field's key is spelt in the operation's `path`, and not beside its value. */
function withKeyIn(pointer: Written, value: Place): Place {
  if (value.file !== pointer.file) return pointer;
  return { file: value.file, span: (isKey) => (isKey ? pointer.span() : value.span()) };
}
