import { beforeAll, describe, expect, it } from 'vitest';
import { admissionFaults, compile, evaluate, loadCel, newBudget, partialValue } from '../../src/cel/index.ts';

beforeAll(loadCel);

const DIGEST = `sha256:${'a'.repeat(64)}`;
const PARTS = "[i.registry(), i.repository(), i.tag(), i.identifier(), i.digest()].join('|')";

function run(expression, dialect) {
  const object = partialValue({ kind: 'Pod' }, []);
  return evaluate(compile(expression, 34, dialect), { object }, newBudget());
}

describe("Kyverno's CEL", () => {
  it.each([
    ['nginx', 'index.docker.io|library/nginx|latest|latest|'],
    ['docker.io/nginx:1', 'index.docker.io|library/nginx|1|1|'],
    ['localhost:5000/a/b:c', 'localhost:5000|a/b|c|c|'],
    ['ghcr.io/web', 'ghcr.io|web|latest|latest|'],
    [`a/b:1@${DIGEST}`, `index.docker.io|a/b||${DIGEST}|${DIGEST}`],
  ])('takes the image %s apart', (image, parts) => {
    expect(run(`cel.bind(i, image('${image}'), ${PARTS})`, 'kyverno')).toEqual({ type: 'value', value: parts });
  });

  it.each([
    "!isImage('Nginx') && !isImage('nginx:') && !parseImageReference('nginx').containsDigest()",
    "parseServiceAccount('system:serviceaccount:a:b:c').Name == 'b:c' && parseServiceAccount('x').Namespace == ''",
    `type(json.unmarshal('{"a": [1]}').a[0]) == double`,
    'math.greatest(1, 2.5) == 2.5 && math.least([3, 1]) == 1 && math.abs(-3) == 3',
    'math.round(-2.5) == -3.0 && math.round(1.256, 2) == 1.26',
    "base64.encode(b'hi') == 'aGk=' && string(base64.decode('aGk')) == 'hi'",
    "listObjToMap([{'k': 'a'}], [{'v': 'b'}], 'k', 'v').a == 'b'",
    'cel.bind(unread, object.absent, true)',
    "object.kind.orValue('other') == 'Pod'",
  ])("has %s, which the API server's lacks", (expression) => {
    expect(run(expression, 'kyverno')).toEqual({ type: 'value', value: true });
    expect(run(expression, 'kubernetes').type).not.toBe('value');
  });

  it.each(["image('Nginx').tag()", "object.absent.orValue('')", "json.unmarshal('{')"])('fails on %s', (expression) => {
    expect(run(expression, 'kyverno').type).toBe('error');
  });

  it.each([
    ["resource.Get('v1', 'configmaps', 'a', 'b').data", 'objects in the cluster'],
    ["http.Get('https://example.com').ok", 'calls a server'],
    ["image.GetMetadata('nginx').config", 'registry'],
    ['time.now()', 'the time'],
    ["hash.sha256('a')", 'the gate does not have'],
    ["sha256('a')", 'the gate does not have'],
  ])('leaves %s open', (expression, reason) => {
    expect(run(expression, 'kyverno')).toEqual({ type: 'unsupported', reason: expect.stringContaining(reason) });
  });

  it.each([
    ['object.spec.paused', 'it must give bool'],
    ['object.a ==', ''],
    ['params.limit > 1', 'there is no variable "params"'],
    ["1 == 'a'", 'does not take int and string'],
    ['object.?a.orValue(false)', 'it must give bool'],
    ['notYetKnown(object)', undefined],
    ['library.notYetKnown(object)', undefined],
    ["request.object.kind in exceptions.allowedValues && 'a'.orValue('b') == 'a'", undefined],
    ['request.?dryRun.orValue(false)', undefined],
  ])('compiles %s', (text, problem) => {
    const [fault] = admissionFaults([{ role: 'validation', text }], false, 34, 'kyverno');
    expect(fault?.problem).toEqual(problem === undefined ? undefined : expect.stringContaining(problem));
  });
});
