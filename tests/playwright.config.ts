import { defineConfig } from '@playwright/test';
import { chromiumLaunchOptions } from './support/chromium.ts';

// WebGL runs in software here, so one browser at a time, and time for a slow machine.
export default defineConfig({
  workers: 1,
  forbidOnly: Boolean(process.env.CI),
  reporter: 'list',
  outputDir: '../test-results',
  expect: { timeout: 60_000 },
  use: {
    launchOptions: chromiumLaunchOptions(),
    viewport: { width: 1280, height: 800 },
    actionTimeout: 60_000,
    screenshot: 'only-on-failure',
  },
  projects: [
    { name: 'browser', testDir: 'browser', timeout: 180_000 },
    // Now and then a webview stays empty in code-server, before any of our page is in it. The cause is not known.
    { name: 'editor', testDir: 'editor', timeout: 360_000, retries: 1 },
    { name: 'packaging', testDir: 'packaging', timeout: 180_000 },
  ],
});
