import { storageOf } from '../kube/admission/api-resources.ts';
import { builtinKind } from '../kube/kinds.ts';
import { referencesOf } from '../kube/references.ts';
import type { Neighbours } from '../model/neighbours.ts';
import { isUnknownAt } from '../model/placeholder.ts';
import type { Resource } from '../model/resource.ts';
import { USUAL_NAMESPACES } from '../order/server-needs.ts';
import { objectWords, type Positions, word } from './script-words.ts';
import { isSecretResource } from './secrets.ts';

/** The cluster makes a namespace of the same name for each. */
const MAKES_NAMESPACE: ReadonlySet<string> = new Set(['Namespace', 'Project', 'ProjectRequest', 'SubnamespaceAnchor']);

/** The lines of `apply.sh` that look for what the bundled objects need and the bundle lacks. */
export function preflightLines(
  neighbours: Neighbours,
  bundled: readonly Resource[],
  removed: readonly Resource[],
  positions: Positions,
): string[] {
  const made = bundled.filter(({ id }) => MAKES_NAMESPACE.has(id.kind)).map(({ id }) => id.name);
  const present = [...new Set([...USUAL_NAMESPACES, ...made])];
  const needed = neededSecrets(neighbours, new Set(bundled));
  return [
    `present_namespaces=${word(` ${present.join(' ')} `)}`,
    ...[...usersByNamespace(neighbours, bundled)]
      .filter(([namespace]) => !present.includes(namespace))
      .map(([namespace, user]) => {
        const doubt = builtinKind(user.id) ? '' : ` ${objectWords(user, positions)}`;
        return `need_namespace ${word(namespace)}${doubt}`;
      }),
    ...removed.map((resource) => {
      const isNeeded = (!isSecretResource(resource) || needed.has(resource)) && hasFixedName(resource);
      return `${isNeeded ? 'need_object' : 'note_left_out'} ${objectWords(resource, positions)}`;
    }),
  ];
}

function hasFixedName(resource: Resource): boolean {
  return resource.id.name !== '' && !['name', 'namespace'].some((key) => isUnknownAt(resource, ['metadata', key]));
}

/** One object in each namespace, a built-in one if there is any: only the cluster knows every custom kind's scope. */
function usersByNamespace(neighbours: Neighbours, bundled: readonly Resource[]): Map<string, Resource> {
  const users = new Map<string, Resource>();
  for (const resource of bundled) {
    const { id } = resource;
    if (storageOf(id, neighbours).isNamespaced === false || isUnknownAt(resource, ['metadata', 'namespace'])) continue;
    if (!users.has(id.namespace) || builtinKind(id)) users.set(id.namespace, resource);
  }
  return users;
}

function neededSecrets(neighbours: Neighbours, bundled: ReadonlySet<Resource>): Set<Resource | undefined> {
  const references = neighbours.objects.filter(({ resource }) => bundled.has(resource)).flatMap(referencesOf);
  return new Set(
    references
      .filter(({ address, isOptional }) => address.kind === 'Secret' && !isOptional)
      .map(({ address }) => neighbours.find(address)?.resource),
  );
}

/** The functions of `apply.sh` that read the cluster before anything is applied. */
export const PREFLIGHT_FUNCTIONS: string = `
lacking=()
present_namespaces=''

# declare_left_out NUMBER APIVERSION KIND NAME NAMESPACE
declare_left_out() {
  printf -v "created_0_$1" '{"apiVersion":"%s","kind":"%s","metadata":{"name":"%s","namespace":"%s"}}' "$2" "$3" "$4" "$5"
}

# need_namespace NAME [LABEL SCOPE STAGE NUMBER]: only a clear "not found" counts, since a user may deploy to a
# namespace without the right to read it. The object is one whose kind may turn out to have no namespace.
need_namespace() {
  local name=\${1:-$namespace} found
  [[ $skip_preflight == false ]] || return 0
  [[ -n $name ]] || name=$(kube config view --minify -o 'jsonpath={..namespace}' 2>/dev/null) || return 0
  [[ -n $name && $present_namespaces != *" $name "* ]] || return 0
  present_namespaces+="$name "
  found=$(kube get namespace --ignore-not-found -o name -- "$name" 2>/dev/null) || return 0
  [[ -z $found ]] || return 0
  if (($# > 1)) && found=$(as_bundled "$3" "$4" "$5" .metadata.namespace 2>/dev/null); then
    [[ -n $found ]] || return 0
  fi
  lacking+=("Namespace $name")
}

# note_left_out LABEL ...
note_left_out() { say "$1 was left out of this bundle, and is not applied"; }

# need_object LABEL SCOPE STAGE NUMBER
need_object() {
  local found
  note_left_out "$1"
  [[ $skip_preflight == false ]] || return 0
  found=$(object "$3" "$4" | kube_in "$2" get --ignore-not-found -o name -f - 2>/dev/null) || return 0
  [[ -n $found ]] || lacking+=("$1")
}

end_preflight() {
  ((\${#lacking[@]})) || return 0
  say 'apply.sh: the bundle needs these, and neither it nor the cluster has them:' >&2
  printf '  %s\\n' "\${lacking[@]}" >&2
  refuse 'nothing was applied. Create them first, or pass --skip-preflight if something creates them on the way'
}

# as_bundled SCOPE STAGE NUMBER PATH
as_bundled() {
  documents "$2" "$3" "$3" | kube_in "$1" create --dry-run=client --validate=false -f - -o "jsonpath={$4}"
}
`;

/**
 * The functions of `apply.sh` that keep what a chart made up for an earlier bundle. A group is the fields that were made
 * together. Values are in base64 throughout, and never among a program's arguments, which other users can see.
 */
export const MADE_UP_FUNCTIONS: string = `
stored=()
settled=()
in_force=''

encode() { base64 | tr -d '\\r\\n'; }
decode() { printf '%s' "$1" | base64 --decode; }
in_base64() { if [[ $1 == encoded ]]; then tr -d '\\r\\n'; else encode; fi; }

# as_stored SCOPE STAGE NUMBER PATH
as_stored() {
  object "$2" "$3" | kube_in "$1" get --ignore-not-found -f - -o "jsonpath={range .items[*]}{$4}{end}"
}

# begin_group IS_SECRET_LEFT_OUT
begin_group() { group_stored=$1 group_secret=''; }
is_group_stored() { [[ $group_stored == true ]]; }

# read_key SLOT LABEL SCOPE STAGE NUMBER FORM PATH: the server moves stringData into data.
read_key() {
  local form=$6 path=$7 own='' complaint
  if [[ $path == .stringData.* ]]; then form=encoded path=.data.\${path#.stringData.}; fi
  if ! stored[$1]=$(as_stored "$3" "$4" "$5" "$path" 2>/dev/null | in_base64 "$form"); then
    complaint=$(as_stored "$3" "$4" "$5" "$path" 2>&1 >/dev/null | head -n 1) || true
    stored[$1]=''
    case $4:$complaint in
      0:* | *'no matches for kind'* | *'index out of bounds'*) ;;
      *) refuse "nothing was applied: cannot tell whether $2 is stored, and it must not be overwritten. \${complaint%%Printing more*}" ;;
    esac
  fi
  if (($4 > 0)) && ! is_group_stored; then
    own=$(as_bundled "$3" "$4" "$5" "$7" 2>/dev/null | in_base64 "$6") || own=''
  fi
  in_force+="\${stored[$1]:-$own} "
  [[ -n $group_secret && -z \${stored[$1]} ]] || group_secret=$2
  if [[ -n \${stored[$1]} && \${stored[$1]} != "$own" ]]; then group_stored=true; fi
}

# read_copy SLOT LABEL SCOPE STAGE NUMBER FORM PATH
read_copy() { stored[$1]=$(as_stored "$3" "$4" "$5" "$7" 2>/dev/null | in_base64 "$6") || stored[$1]=''; }

# settle SLOT SOURCE...: the first that the cluster has.
settle() {
  local slot=$1 source
  shift
  settled[slot]=''
  for source in "$@"; do settled[slot]=\${settled[slot]:-\${stored[source]-}}; done
}

# compose SLOT ROLE PART...: renews the fixed text around stored values, unless the key was not made from them.
compose() {
  local slot=$1 role=$2 part text whole='' before
  shift 2
  before=$(decode "\${stored[slot]-}" | tr -d '\\000'; printf .)
  for part in "$@"; do
    if [[ $part == fixed:* ]]; then text=\${part#*:}; else text=\${settled[\${part#*:}]-}; fi
    [[ -n $text ]] || return 0
    if [[ $part != encoded:* ]]; then text=$(decode "$text" | tr -d '\\000'; printf .) && text=\${text%.}; fi
    if [[ $role == key && $part != fixed:* && $before != . && $before != *"$text"* ]]; then return 0; fi
    whole+=$text
  done
  settled[slot]=$(printf '%s' "$whole" | encode)
}

# fill SLOT LABEL SCOPE STAGE NUMBER FORM FIELD
fill() {
  local value=\${settled[$1]} tag='' pattern='^[A-Za-z0-9+/=]+$'
  [[ $value =~ $pattern ]] ||
    refuse "nothing was applied: $7 of $2 must go with $group_secret as the cluster has it, and the cluster holds no such value. Create the Secret with it, or delete the Secret and apply a bundle that holds it"
  [[ $(documents "$4" "$5" "$5") == *"&made-up-$1 "* ]] ||
    refuse "nothing was applied: $7 of $2 has lost its anchor &made-up-$1; make the bundle again"
  [[ $6 == encoded ]] || tag='!!binary '
  fills+="$1 $tag\\"$value\\""$'\\n'
  say "Keeping the cluster's value for $7 of $2"
}

# fill_checksum SLOT DIGEST: it changes only when the Secrets and ConfigMaps do.
fill_checksum() {
  local sum
  sum=$(printf '%s' "$in_force" | cksum)
  fills+="$1 \\"$2$(printf '%08x' "\${sum%% *}")\\""$'\\n'
}
`;
