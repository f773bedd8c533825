export default function library(): typeof import('yaml');
