// The one generator that is used. The package's index would load seven, in every thread.
declare module 'seedrandom/lib/tychei.js' {
  export default function tychei(seed: string): { int32(): number };
}
