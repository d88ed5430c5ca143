// The network's arithmetic as WebAssembly text, which the build compiles into arithmetic.js. It uses only
// instructions whose results IEEE 754 fixes, so every machine plays and trains alike.
import * as shape from './shape.js';

const { WIDE, NARROW, WEIGHTS_AT } = shape;
const ROW = 4 * WIDE;
const NARROW_VECTORS = NARROW / 4;
/** Vectors summed at a time: few enough to stay in registers. */
const BLOCK = 12;

// Working space, in bytes.
const WIDE_AT = 0;
const WIDE_ERROR_AT = ROW;
const FIRING_AT = 2 * ROW;
const NARROW_AT = 3 * ROW + 64;
const PACKED_LANES_AT = 4 * ROW;

const weight = (index: number): number => WEIGHTS_AT + 4 * index;
const times = (count: number, line: (at: number) => string): string =>
  Array.from({ length: count }, (_, at) => line(at)).join('\n');

const get = (name: string): string => `(local.get $${name})`;
const set = (name: string, value: string): string => `(local.set $${name} ${value})`;
const int = (value: number): string => `(i32.const ${value})`;
const all = (value: number): string => `(v128.const f32x4 ${value} ${value} ${value} ${value})`;
const load = (offset: number, base = int(0)): string => `(v128.load offset=${offset} ${base})`;
const store = (offset: number, base: string, value: string): string =>
  `(v128.store offset=${offset} ${base} ${value})`;
const add = (a: string, b: string): string => `(f32x4.add ${a} ${b})`;
const mul = (a: string, b: string): string => `(f32x4.mul ${a} ${b})`;
const rectify = (value: string): string => `(f32x4.pmax ${all(0)} ${value})`;
const total = (name: string): string => {
  const lane = (at: number): string => `(f32x4.extract_lane ${at} ${get(name)})`;
  return `(f32.add (f32.add ${lane(0)} ${lane(1)}) (f32.add ${lane(2)} ${lane(3)}))`;
};

/** Adding 1.5 × 2²³ leaves the nearest integer in the low bits, far faster than a conversion. */
const rounded = (value: string): string => `(i32x4.sub ${add(value, get('round'))} ${get('round')})`;
const ROUND = set('round', all(1.5 * 2 ** 23));
const accumulate = (offset: number, base: string, integers: string): string =>
  store(offset, base, `(i32x4.add ${load(offset, base)} ${integers})`);

/** Runs `body` with $at going from `from` up to `to`. */
const loop = (from: string, to: string, step: number, body: string): string => `
  ${set('at', from)}
  (block $done (loop $next
    (br_if $done (i32.ge_u ${get('at')} ${to}))
    ${body}
    ${set('at', `(i32.add ${get('at')} ${int(step)})`)}
    (br $next)))`;

const eachFeature = (base: string, body: string): string =>
  loop(
    get('list'),
    get('end'),
    4,
    set('row', `(i32.add ${base} (i32.mul (i32.load ${get('at')}) ${int(ROW)}))`) + body,
  );

/** $unit is the unit's byte offset, $row that of its outgoing weights, and $level its output in every lane. */
const eachFiringUnit = (body: string): string =>
  loop(
    int(0),
    '(global.get $firing)',
    4,
    `${set('unit', `(i32.load offset=${FIRING_AT} ${get('at')})`)}
     ${set('row', `(i32.mul ${get('unit')} ${int(NARROW)})`)}
     ${set('level', `(v128.load32_splat offset=${WIDE_AT} ${get('unit')})`)}
     ${body}`,
  );

const LOCALS = `(local $at i32) (local $row i32) (local $unit i32) (local $count i32)
  (local $level v128) (local $sum v128) (local $round v128) (local $units v128) ${times(BLOCK, (v) => `(local $v${v} v128)`)}`;

const firstLayer = (block: number): string => {
  const offset = (v: number): number => 16 * (block * BLOCK + v);
  const addRow = (v: number): string =>
    set(`v${v}`, add(get(`v${v}`), load(weight(shape.FIRST) + offset(v), get('row'))));
  return `${times(BLOCK, (v) => set(`v${v}`, all(0)))}
    ${eachFeature(int(0), times(BLOCK, addRow))}
    ${times(BLOCK, (v) => store(WIDE_AT + offset(v), int(0), get(`v${v}`)))}`;
};

/** For each set of four lanes, the byte offsets of those in it, as text of a data segment. */
const PACKED_LANES = times(16, (lanes) => {
  const offsets = [0, 4, 8, 12].filter((_, lane) => (lanes >> lane) & 1);
  return times(4, (at) => `"\\0${(offsets[at] ?? 0).toString(16)}\\00\\00\\00"`);
});

/** Lists those of a vector's units that are above zero, without a branch. The others add nothing to the second layer. */
const noteFiring = (v: number): string => `
  ${set('unit', `(i32x4.bitmask (i32x4.gt_s ${load(WIDE_AT + 16 * v)} ${all(0)}))`)}
  ${store(FIRING_AT, get('count'), `(i32x4.add ${get('units')} ${load(PACKED_LANES_AT, `(i32.shl ${get('unit')} ${int(4)})`)})`)}
  ${set('units', `(i32x4.add ${get('units')} ${get('level')})`)}
  ${set('count', `(i32.add ${get('count')} (i32.shl (i32.popcnt ${get('unit')}) ${int(2)}))`)}`;

const secondWeights = (v: number): string => load(weight(shape.SECOND) + 16 * v, get('row'));
const outputWeights = (v: number): string => load(weight(shape.OUTPUT) + 16 * v);
const narrow = (v: number): string => load(NARROW_AT + 16 * v);

const FORWARD = `(func (export "forward") (param $list i32) (param $end i32) (result f32) ${LOCALS}
  ${times(WIDE / 4 / BLOCK, firstLayer)}
  ${set('level', `(i32x4.splat ${int(16)})`)}
  ${times(WIDE / 4, noteFiring)}
  (global.set $firing ${get('count')})
  ${times(NARROW_VECTORS, (v) => set(`v${v}`, load(weight(shape.SECOND_BIAS) + 16 * v)))}
  ${eachFiringUnit(times(NARROW_VECTORS, (v) => set(`v${v}`, add(get(`v${v}`), mul(get('level'), secondWeights(v))))))}
  ${times(NARROW_VECTORS, (v) => store(NARROW_AT + 16 * v, int(0), rectify(get(`v${v}`))))}
  ${times(NARROW_VECTORS, (v) => set('sum', add(get('sum'), mul(narrow(v), outputWeights(v)))))}
  (f32.add ${total('sum')} (f32.load ${int(weight(shape.OUTPUT_BIAS))})))`;

const outputErrors = (v: number): string => `
  ${accumulate(4 * shape.OUTPUT + 16 * v, get('gradient'), rounded(mul(get('level'), narrow(v))))}
  ${set(`v${v}`, `(v128.and ${mul(get('level'), outputWeights(v))} (f32x4.gt ${narrow(v)} ${all(0)}))`)}
  ${accumulate(4 * shape.SECOND_BIAS + 16 * v, get('gradient'), rounded(get(`v${v}`)))}`;

const SECOND_ERRORS = `${set('sum', all(0))}
  ${times(NARROW_VECTORS, (v) => set('sum', add(get('sum'), mul(get(`v${v}`), secondWeights(v)))))}
  (f32.store offset=${WIDE_ERROR_AT} ${get('unit')} ${total('sum')})
  ${set('row', `(i32.add ${get('row')} ${get('gradient')})`)}
  ${times(NARROW_VECTORS, (v) => accumulate(4 * shape.SECOND + 16 * v, get('row'), rounded(mul(get('level'), get(`v${v}`)))))}`;

const firstErrors = (block: number): string => {
  const offset = (v: number): number => 16 * (block * BLOCK + v);
  const addToRow = (v: number): string => accumulate(4 * shape.FIRST + offset(v), get('row'), get(`v${v}`));
  return `${times(BLOCK, (v) => set(`v${v}`, rounded(load(WIDE_ERROR_AT + offset(v)))))}
    ${eachFeature(get('gradient'), times(BLOCK, addToRow))}`;
};

const BACKWARD = `(func (export "backward")
  (param $list i32) (param $end i32) (param $error f32) (param $gradient i32) ${LOCALS}
  ${ROUND}
  ${set('level', mul(`(f32x4.splat ${get('error')})`, all(shape.GRADIENT_SCALE)))}
  ${accumulate(4 * shape.OUTPUT_BIAS, get('gradient'), rounded(get('level')))}
  ${times(NARROW_VECTORS, outputErrors)}
  ${times(WIDE / 4, (v) => store(WIDE_ERROR_AT + 16 * v, int(0), all(0)))}
  ${eachFiringUnit(SECOND_ERRORS)}
  ${times(WIDE / 4 / BLOCK, firstErrors)})`;

const BYTES = 4 * shape.WEIGHTS;
const inBlock = (block: number): number => WEIGHTS_AT + block * BYTES;
const eachVector = (body: string): string => loop(int(0), int(BYTES), 16, body);
const blend = (block: number, decay: number, value: string): string =>
  store(
    inBlock(block),
    get('at'),
    add(mul(load(inBlock(block), get('at')), all(decay)), mul(value, all(1 - decay))),
  );

/** Adds block 4 to block 1, the gradient. */
const GATHER = `(func (export "gather") (local $at i32)
  ${eachVector(accumulate(inBlock(1), get('at'), load(inBlock(4), get('at'))))})`;

// Adam (Kingma and Ba), with its two moments in blocks 2 and 3. The tiny term keeps them from going subnormal.
const ADAM = `(func (export "adam") (param $rate f32) (local $at i32) (local $slope v128)
  ${eachVector(`
    ${set('slope', add(mul(`(f32x4.convert_i32x4_s ${load(inBlock(1), get('at'))})`, all(1 / shape.GRADIENT_SCALE)), all(1e-12)))}
    ${blend(2, 0.9, get('slope'))}
    ${blend(3, 0.998, mul(get('slope'), get('slope')))}
    ${set('slope', `(f32x4.div ${load(inBlock(2), get('at'))} ${add(`(f32x4.sqrt ${load(inBlock(3), get('at'))})`, all(0.003))})`)}
    ${store(inBlock(0), get('at'), add(load(inBlock(0), get('at')), mul(get('slope'), `(f32x4.splat ${get('rate')})`)))}`)})`;

export const ARITHMETIC_SOURCE = `(module
  (import "network" "memory" (memory 1))
  (global $firing (mut i32) ${int(0)})
  (data ${int(PACKED_LANES_AT)} ${PACKED_LANES})
  ${FORWARD} ${BACKWARD} ${GATHER} ${ADAM})`;
