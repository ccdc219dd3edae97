import react from '@vitejs/plugin-react';
import { defineConfig } from 'vitest/config';

// One script and one style sheet with fixed names, which the sidecar embeds and the extension links.
export default defineConfig({
  base: './',
  plugins: [react()],
  build: {
    assetsInlineLimit: 0,
    chunkSizeWarningLimit: 2000,
    cssCodeSplit: false,
    license: { fileName: 'licences.md' },
    modulePreload: false,
    rolldownOptions: {
      output: {
        codeSplitting: false,
        entryFileNames: 'app.js',
        assetFileNames: ({ names }) => (names[0]?.endsWith('.css') ? 'app.css' : '[name][extname]'),
      },
    },
  },
  test: { include: ['src/**/*.test.ts'], passWithNoTests: true },
});
