/** What started the workflow, and where. */
export interface WorkflowEvent {
  readonly name: string;
  /** The id of the job in its workflow. */
  readonly job: string | undefined;
  readonly sha: string | undefined;
  /** `https://github.com/owner/name`. */
  readonly repositoryUrl: string | undefined;
  readonly pullRequestHead: string | undefined;
}

export async function readEvent(): Promise<WorkflowEvent> {
  // The library parses the event's file as it loads. Imported here, its failure is reported like any other.
  const { context } = await import('@actions/github');
  const repository = process.env.GITHUB_REPOSITORY;
  return {
    name: context.eventName,
    job: context.job,
    sha: context.sha,
    repositoryUrl: repository ? `${context.serverUrl}/${repository}` : undefined,
    pullRequestHead: context.payload.pull_request?.head?.sha,
  };
}
