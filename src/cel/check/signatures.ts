const NUMBERS: readonly string[] = ['int', 'uint', 'double'];
const ORDERED: readonly string[] = ['bool', ...NUMBERS, 'string', 'bytes', 'timestamp', 'duration'];
const COMPARISONS: readonly string[] = ['<', '<=', '>', '>='];
const CLOCK_PARTS: readonly string[] = ['Hours', 'Minutes', 'Seconds', 'Milliseconds'];
const DATE_PARTS: readonly string[] = ['FullYear', 'Month', 'DayOfYear', 'DayOfMonth', 'Date', 'DayOfWeek'];
const FORMATS: readonly string[] = `dns1123Label dns1123Subdomain dns1035Label qualifiedName dns1123LabelPrefix
dns1123SubdomainPrefix dns1035LabelPrefix labelValue uri uuid byte date datetime`.split(/\s/);

/** The signatures once for each word, which takes the place of `$`. */
function each(words: readonly string[], signatures: string): string {
  return words.map((word) => signatures.replaceAll('$', word)).join('\n');
}

const OPERATORS = `
!(bool): bool; -(double): double; -(int): int; ==(A, A): bool; !=(A, A): bool; ?:(bool, A, A): A
+(bytes, bytes): bytes; +(double, double): double; +(duration, duration): duration
+(duration, timestamp): timestamp; +(timestamp, duration): timestamp; +(int, int): int
+(list<A>, list<A>): list<A>; +(string, string): string; +(uint, uint): uint
-(double, double): double; -(duration, duration): duration; -(int, int): int
-(timestamp, duration): timestamp; -(timestamp, timestamp): duration; -(uint, uint): uint
${each(['double', 'int', 'uint'], '*($, $): $; /($, $): $')}; %(int, int): int; %(uint, uint): uint
${COMPARISONS.map((operator) => each(ORDERED, `${operator}($, $): bool`)).join('\n')}
${each(COMPARISONS, '$(int, double): bool; $(int, uint): bool; $(uint, double): bool')}
${each(COMPARISONS, '$(double, int): bool; $(uint, int): bool; $(double, uint): bool')}
in(A, list<A>): bool; in(A, map<A, B>): bool
[](list<A>, int): A; [](map<A, B>, A): B
[](optional<list<A>>, int): optional<A>; [](optional<map<A, B>>, A): optional<B>
[?](list<A>, int): optional<A>; [?](optional<list<A>>, int): optional<A>
[?](map<A, B>, A): optional<B>; [?](optional<map<A, B>>, A): optional<B>`;

const STANDARD = `
${each(['bytes', 'list<A>', 'map<A, B>', 'string'], 'size($): int; $ size(): int')}
type(A): type<A>; dyn(A): dyn; ${each(['bool', 'string'], 'bool($): bool')}
${each(['bytes', 'string'], 'bytes($): bytes')}
${each([...NUMBERS, 'string'], 'int($): int; uint($): uint; double($): double')}; int(duration): int; int(timestamp): int
string(string): string; ${each(['bool', 'bytes', ...NUMBERS, 'duration', 'timestamp'], 'string($): string')}
${each(['duration', 'int', 'string'], 'duration($): duration')}
${each(['timestamp', 'int', 'string'], 'timestamp($): timestamp')}
${each(['contains', 'startsWith', 'endsWith', 'matches'], 'string $(string): bool')}; matches(string, string): bool
${each([...DATE_PARTS, ...CLOCK_PARTS], 'timestamp get$(): int; timestamp get$(string): int')}
${each(CLOCK_PARTS, 'duration get$(): int')}
optional.of(A): optional<A>; optional.ofNonZeroValue(A): optional<A>; optional.none(): optional<A>
optional<A> value(): A; optional<A> hasValue(): bool
optional<A> or(optional<A>): optional<A>; optional<A> orValue(A): A`;

const STRINGS_AND_LISTS = `
${each(['lowerAscii', 'upperAscii', 'trim'], 'string $(): string')}; string charAt(int): string
${each(['indexOf', 'lastIndexOf'], 'list<A> $(A): int; string $(string): int; string $(string, int): int')}
string replace(string, string): string; string replace(string, string, int): string
${each(['split', 'findAll'], 'string $(string): list<string>; string $(string, int): list<string>')}
string substring(int): string; string substring(int, int): string; string find(string): string
list<string> join(): string; list<string> join(string): string
${each(ORDERED, 'list<$> isSorted(): bool; list<$> min(): $; list<$> max(): $')}
${each([...NUMBERS, 'duration'], 'list<$> sum(): $')}`;

const URLS_AND_QUANTITIES = `
url(string): URL; isURL(string): bool; URL getQuery(): map<string, list<string>>
${each(['Scheme', 'Host', 'Hostname', 'Port', 'EscapedPath'], 'URL get$(): string')}
quantity(string): Quantity; isQuantity(string): bool; sign(Quantity): int; Quantity compareTo(Quantity): int
Quantity isGreaterThan(Quantity): bool; Quantity isLessThan(Quantity): bool
Quantity isInteger(): bool; Quantity asInteger(): int; Quantity asApproximateFloat(): double
${each(['add', 'sub'], 'Quantity $(Quantity): Quantity; Quantity $(int): Quantity')}`;

const AUTHORIZER = `
Authorizer path(string): PathCheck; Authorizer group(string): GroupCheck
Authorizer serviceAccount(string, string): Authorizer; GroupCheck resource(string): ResourceCheck
${each(['subresource', 'namespace', 'name'], 'ResourceCheck $(string): ResourceCheck')}
PathCheck check(string): Decision; ResourceCheck check(string): Decision
Decision allowed(): bool; Decision errored(): bool; Decision reason(): string; Decision error(): string`;

const ADDRESSES = `
ip(string): IP; isIP(string): bool; ip.isCanonical(string): bool; IP family(): int; string(IP): string
${each(['Unspecified', 'Loopback', 'LinkLocalMulticast', 'LinkLocalUnicast', 'GlobalUnicast'], 'IP is$(): bool')}
cidr(string): CIDR; isCIDR(string): bool; string(CIDR): string
CIDR ip(): IP; CIDR masked(): CIDR; CIDR prefixLength(): int
${each(['IP', 'CIDR'], 'CIDR contains$(string): bool; CIDR contains$($): bool')}`;

/**
 * Every function, as `RECEIVER name(PARAMETERS): RESULT`, under the first release that takes it in a new expression.
 * That is mostly one release after it was added, so that a cluster can be rolled back. `A` and `B` are any types.
 */
export const SIGNATURES: Readonly<Record<number, string>> = {
  0: [OPERATORS, STANDARD, STRINGS_AND_LISTS, URLS_AND_QUANTITIES, AUTHORIZER].join('\n'),
  30: `string format(list<dyn>): string; strings.quote(string): string
${each(['contains', 'equivalent', 'intersects'], 'sets.$(list<A>, list<A>): bool')}`,
  31: ADDRESSES,
  32: `${each(FORMATS, 'format.$(): Format')}; format.named(string): optional<Format>
Format validate(string): optional<list<string>>
${each(['fieldSelector', 'labelSelector'], 'ResourceCheck $(string): ResourceCheck')}`,
  33: `list<A> first(): optional<A>; list<A> last(): optional<A>
optional.unwrap(list<optional<A>>): list<A>; list<optional<A>> unwrapOpt(): list<A>`,
  34: `${each(['string', 'string, bool'], 'semver($): Semver; isSemver($): bool')}
${each(['major', 'minor', 'patch'], 'Semver $(): int')}
Semver isGreaterThan(Semver): bool; Semver isLessThan(Semver): bool; Semver compareTo(Semver): int`,
  35: `list<A> slice(int, int): list<A>; list<A> distinct(): list<A>; list<A> reverse(): list<A>
list<list<A>> flatten(): list<A>; list<dyn> flatten(int): list<dyn>; lists.range(int): list<int>
${each(ORDERED, 'list<$> sort(): list<$>')}`,
};

/** Only a mutation has these. */
export const PATCH_SIGNATURES = 'jsonpatch.escapeKey(string): string';

/** The last release whose functions we know. */
export const NEWEST_KNOWN = 37;
