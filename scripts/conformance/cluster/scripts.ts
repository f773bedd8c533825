import { execFile } from 'node:child_process';
import { delimiter, dirname, join } from 'node:path';
import type { ControlPlane } from '../../cluster/control-plane.ts';
import { mapConcurrently } from '../trials.ts';
import { Installation } from './install.ts';
import type { Project } from './projects.ts';
import { inGroups, tenantOf } from './round.ts';

/** Runs each project's `apply.sh` files in turn, once, on a control plane that has never seen it. Returns what those that fail print. */
export async function runScripts(
  release: string,
  scripts: ReadonlyMap<Project, readonly string[]>,
  home: string,
): Promise<Map<Project, string>> {
  const failures = new Map<Project, string>();
  await inGroups(release, [...scripts.keys()], async (plane, projects) => {
    const outsides = projects.map((project) => new Installation(plane, project, tenantOf(project), project.outside));
    await Installation.prepare(plane, outsides);
    return mapConcurrently(outsides, async (outside) => {
      for (const script of scripts.get(outside.project) ?? []) {
        const complaint = await runScript(plane, script, home);
        if (complaint === undefined) continue;
        failures.set(outside.project, complaint);
        break;
      }
      await outside.removeDefaultClass();
    });
  });
  return failures;
}

function runScript({ kubectl, kubeconfig }: ControlPlane, script: string, home: string): Promise<string | undefined> {
  const env = {
    PATH: [dirname(kubectl), process.env.PATH].join(delimiter),
    KUBECONFIG: kubeconfig,
    KUBECACHEDIR: join(home, 'kubectl'),
    // kubectl ends before it needs to free memory, and takes far less time so.
    GOGC: 'off',
  };
  return new Promise((resolve) => {
    execFile('bash', [script, '--skip-rollout-wait'], { env }, (error, _, stderr) =>
      resolve(error ? stderr.trim() || error.message : undefined),
    );
  });
}
