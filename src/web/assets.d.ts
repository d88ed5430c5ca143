// What the bundler makes of files that are not code.
declare module '*.css';
declare module '*.weights' {
  /** Relative to the script that imports it. */
  const address: string;
  export default address;
}
