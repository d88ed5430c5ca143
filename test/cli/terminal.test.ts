import { describe, expect, test } from 'vitest';
import { lacks } from '../support/cli.js';
import { eventually, startShell } from '../support/process.js';

const BOLD = '\u001b[1m';

describe.skipIf(process.platform !== 'linux' || lacks('script'))('on a terminal', () => {
  test('a bar shows the time left, and Ctrl-C prints the result so far', async () => {
    const { child, output, done } = startShell('prsi --games 1e12 --threads 1', { terminal: true });
    await eventually(() => expect(output.stdout).toMatch(/░+ 0% of 1,000,000,000,000 games, [^/]* left/));
    child.stdin.write('\u0003');
    const { status, stdout } = await done;
    expect(status).toBe(130);
    expect(stdout).toContain('Partial result');
    expect(stdout).toContain(`${BOLD}The run was interrupted`);
  });

  test('NO_COLOR turns the styles off', async () => {
    const { stdout } = await startShell('prsi --games 2', { terminal: true, env: { NO_COLOR: '1' } }).done;
    expect(stdout).toContain('greedy against random');
    expect(stdout).not.toContain(BOLD);
  });
});
