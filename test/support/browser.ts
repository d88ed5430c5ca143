import { execFileSync } from 'node:child_process';

export async function launchChromium() {
  // It is slow to load, and the quick tier has no use for it.
  const { chromium } = await import('playwright-core');
  const executablePath = execFileSync('which', ['chromium'], { encoding: 'utf8' }).trim();
  return chromium.launch({ executablePath, args: ['--disable-gpu', '--disable-quic'] });
}
