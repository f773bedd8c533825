// Serves a folder on loopback, and tells its parent the port. It is a process apart, since timing a run blocks the parent.
import { createReadStream } from 'node:fs';
import { createServer } from 'node:http';
import { basename, join } from 'node:path';

const [, , folder = '.'] = process.argv;
const server = createServer(({ url = '' }, response) => {
  createReadStream(join(folder, basename(url)))
    .on('error', () => response.writeHead(404).end())
    .pipe(response);
});
server.listen(0, '127.0.0.1', () => process.send?.(server.address() ?? {}));
process.on('disconnect', () => process.exit());
