// Bundles the page of `prsi-sim table` into dist/web. The WebAssembly must have been built.
import { existsSync } from 'node:fs';
import { dirname, join, relative, resolve } from 'node:path';
import { build } from 'vite';
import { VitePWA } from 'vite-plugin-pwa';

const FELT = '#17543a';

/** A module that the build writes has only its types among the sources. */
const builtModules = () => ({
  name: 'built-modules',
  resolveId(specifier, importer) {
    const path = resolve(dirname(importer ?? '.'), specifier);
    return existsSync(path.replace(/\.js$/, '.d.ts')) && path.endsWith('.js')
      ? resolve(join('dist', relative('.', path)))
      : null;
  },
});

await build({
  configFile: false,
  root: 'src/web',
  // Relative addresses work under any sub-path.
  base: './',
  logLevel: 'warn',
  assetsInclude: ['**/*.weights'],
  resolve: { alias: { 'prsi-sim/core': resolve('src/core.ts') } },
  worker: { format: 'es', plugins: () => [builtModules()] },
  build: {
    outDir: resolve('dist/web'),
    emptyOutDir: true,
    modulePreload: false,
    chunkSizeWarningLimit: 1000,
  },
  plugins: [
    VitePWA({
      injectRegister: 'script-defer',
      includeManifestIcons: false,
      manifest: {
        name: 'Prší',
        short_name: 'Prší',
        description: 'Play and study the card game Prší.',
        theme_color: FELT,
        background_color: FELT,
        icons: [
          { src: 'icon.svg', sizes: 'any', type: 'image/svg+xml' },
          { src: 'icon.png', sizes: '512x512', type: 'image/png', purpose: 'any maskable' },
        ],
      },
      workbox: {
        globPatterns: ['**/*.{html,js,css,svg,png,weights}'],
        inlineWorkboxRuntime: true,
        skipWaiting: true,
        clientsClaim: true,
        // Other pages of the host may lie below this one.
        navigateFallback: null,
        ignoreURLParametersMatching: [/./],
      },
    }),
  ],
});
