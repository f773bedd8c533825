import { generateKeyPairSync, sign } from 'node:crypto';
import { once } from 'node:events';
import { createServer } from 'node:http';
import { createServer as createSecureServer } from 'node:https';
import { CATALOGUES } from '../../src/catalog/catalogue-sites.ts';

const HOSTS = [...new Set(CATALOGUES.map(({ root }) => new URL(root).hostname))];

/**
 * A proxy on loopback that plays the hosts of the public catalogues, and refuses every other. `handle` gets a URL and
 * returns a body or a status. A client must trust `certificate`.
 */
export async function startInternet(handle = (_url) => 404) {
  const { certificate, key } = selfSigned(HOSTS);
  const secure = createSecureServer({ cert: certificate, key }, (request, response) => {
    const answer = handle(`https://${request.headers.host}${request.url}`);
    if (typeof answer === 'number') response.writeHead(answer).end();
    else response.end(answer);
  });
  const sockets = new Set();
  const proxy = createServer((_, response) => response.writeHead(403).end()).on('connect', ({ url }, socket) => {
    sockets.add(socket.on('error', () => undefined).on('close', () => sockets.delete(socket)));
    if (!HOSTS.some((host) => url === `${host}:443`)) return void socket.end('HTTP/1.1 403 Forbidden\r\n\r\n');
    socket.write('HTTP/1.1 200 OK\r\n\r\n');
    secure.emit('connection', socket);
  });
  await once(proxy.listen(0, '127.0.0.1'), 'listening');
  const stop = () => {
    proxy.close().closeAllConnections();
    for (const socket of sockets) socket.destroy();
  };
  return { url: `http://127.0.0.1:${proxy.address().port}`, certificate, stop };
}

/** Node can sign but makes no certificates, and the setup of every test must not need another program. */
function selfSigned(hosts) {
  const { publicKey, privateKey } = generateKeyPairSync('ec', { namedCurve: 'P-256' });
  const hex = (digits) => Buffer.from(digits, 'hex');
  const sequence = (...parts) => der(0x30, ...parts);
  const ecdsaWithSha256 = sequence(der(0x06, hex('2a8648ce3d040302')));
  const commonName = sequence(der(0x31, sequence(der(0x06, hex('550403')), der(0x0c, Buffer.from('test')))));
  const validity = sequence(der(0x17, Buffer.from('200101000000Z')), der(0x18, Buffer.from('21000101000000Z')));
  const names = sequence(...hosts.map((host) => der(0x82, Buffer.from(host))));
  const body = sequence(
    der(0xa0, der(0x02, hex('02'))), // version 3
    der(0x02, hex('01')), // the serial number
    ecdsaWithSha256,
    commonName,
    validity,
    commonName,
    publicKey.export({ type: 'spki', format: 'der' }),
    der(0xa3, sequence(sequence(der(0x06, hex('551d11')), der(0x04, names)))), // subjectAltName
  );
  const whole = sequence(body, ecdsaWithSha256, der(0x03, hex('00'), sign('sha256', body, privateKey)));
  const lines = whole.toString('base64').match(/.{1,64}/g);
  return {
    certificate: ['-----BEGIN CERTIFICATE-----', ...lines, '-----END CERTIFICATE-----', ''].join('\n'),
    key: privateKey.export({ type: 'pkcs8', format: 'pem' }),
  };
}

function der(tag, ...parts) {
  const content = Buffer.concat(parts);
  const { length } = content;
  const long = length < 0x100 ? [0x81, length] : [0x82, length >> 8, length & 0xff];
  return Buffer.concat([Buffer.from([tag, ...(length < 0x80 ? [length] : long)]), content]);
}
