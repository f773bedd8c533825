import { createHash } from 'node:crypto';
import { strFromU8, unzipSync } from 'fflate';

const twirp = (method) => new RegExp(`^/twirp/github\\.actions\\.results\\.api\\.v1\\.ArtifactService/${method}$`);

/** The artifact service and its blob store. A finished upload lands in `github.artifacts`, unzipped. */
export function artifactRoutes(github) {
  const uploads = [];

  function create({ json, headers }) {
    if (!headers.authorization?.startsWith('Bearer ')) return [401, { code: 'unauthenticated', msg: 'no token' }];
    const { name, expires_at: expiresAt } = json();
    if (uploads.some((upload) => upload.name === name)) {
      return [409, { code: 'already_exists', msg: 'an artifact with this name already exists on the workflow run' }];
    }
    const id = uploads.push({ name, expiresAt, blocks: new Map() });
    return [200, { ok: true, signed_upload_url: `${github.url}/account/artifacts/${id}?sig=example` }];
  }

  function store({ params, url, body }) {
    const upload = uploads[params.id - 1];
    if (url.searchParams.get('comp') === 'block') {
      upload.blocks.set(url.searchParams.get('blockid'), body);
    } else {
      const blockIds = body.toString().match(/(?<=<Latest>)[^<]+/g);
      upload.zip = Buffer.concat(blockIds.map((blockId) => upload.blocks.get(blockId)));
    }
    return [201];
  }

  function finalize({ json }) {
    const { name, hash } = json();
    const id = uploads.findIndex((upload) => upload.name === name) + 1;
    const { zip, expiresAt } = uploads[id - 1];
    if (hash !== `sha256:${createHash('sha256').update(zip).digest('hex')}`) {
      return [400, { code: 'invalid_argument', msg: 'the hash is not that of the upload' }];
    }
    const files = Object.entries(unzipSync(zip)).map(([path, bytes]) => [path, strFromU8(bytes)]);
    github.artifacts.push({ id, name, expiresAt, files: Object.fromEntries(files) });
    return [200, { ok: true, artifact_id: String(id) }];
  }

  return [
    { method: 'POST', path: twirp('CreateArtifact'), handle: create },
    { method: 'PUT', path: /^\/account\/artifacts\/(?<id>\d+)$/, handle: store },
    { method: 'POST', path: twirp('FinalizeArtifact'), handle: finalize },
  ];
}
