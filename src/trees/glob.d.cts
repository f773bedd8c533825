export default function glob(): typeof import('glob', { with: { 'resolution-mode': 'import' }});
