import { describe, expect, it } from 'vitest';
import { parseUrl } from '../../src/kube/url.ts';

describe('parseUrl', () => {
  it('splits a URL and leaves its escapes as written', () => {
    expect(parseUrl('HTTPS://me:p@ss@Example.com:8443/a%20b/../c?x=1?y#top#end', 34)).toEqual({
      scheme: 'https',
      user: 'me:p@ss',
      host: 'Example.com:8443',
      port: '8443',
      path: '/a%20b/../c',
      query: 'x=1?y',
      fragment: 'top#end',
    });
  });

  it.each([
    ['', { scheme: '', host: '', path: '', user: undefined }],
    ['example.com/a', { scheme: '', host: '', path: 'example.com/a' }],
    ['//example.com', { scheme: '', host: 'example.com', path: '' }],
    ['///a', { host: '', path: '///a' }],
    ['https:///a', { host: '', path: '/a' }],
    ['example.com:443/%', { scheme: 'example.com', host: '', path: '' }],
    ['https://@example.com', { user: '' }],
    ['https://example.com:', { host: 'example.com:', port: '' }],
    ['https://example.com:99999/a b?%', { port: '99999', path: '/a b', query: '%' }],
    ['https://[2001:db8::1]', { host: '[2001:db8::1]', port: '' }],
    ['https://[2001:db8::1%25eth0]:443', { port: '443' }],
    ['https://é%C3%A9.example.com#\n', { host: 'é%C3%A9.example.com', fragment: '\n' }],
  ])('reads %j', (text, parts) => {
    expect(parseUrl(text, 34)).toMatchObject(parts);
  });

  it.each([
    ['https://example.com/\n', 'control character'],
    ['://example.com', 'scheme'],
    [' https://example.com', 'scheme'],
    ['https://example.com ', 'a space in its host'],
    ['https://{host}/a', '"{" in its host'],
    ['https://%65xample.com', '"%65" in its host'],
    ['https://example.com:https', 'port "https"'],
    ['https://a b@example.com', 'user name'],
    ['https://example.com/100%', 'hex digits'],
    ['https://example.com#%zz', 'hex digits'],
    ['https://[example.com]', 'IPv6'],
    ['https://[192.0.2.1]', 'IPv6'],
    ['https://[2001:db8::1]x', 'does not end with'],
  ])('refuses %j', (text, cause) => {
    expect(parseUrl(text, 34)).toEqual({ fault: expect.stringContaining(cause) });
  });

  it.each(['https://a[::1]', 'https://a b[::1]', 'https://%[[::1]'])(
    'drops what %s has before its brackets',
    (text) => {
      expect(parseUrl(text, 34)).toMatchObject({ host: '[::1]', port: '' });
    },
  );

  it('takes any name in brackets before 1.34', () => {
    expect(parseUrl('https://[example.com]', 33)).toMatchObject({ host: '[example.com]' });
  });
});
