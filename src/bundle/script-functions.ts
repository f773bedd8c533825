/**
 * The part of `apply.sh` that is the same for every target. macOS has bash 3.2: no associative arrays, and an empty
 * array counts as unset.
 */
export const SCRIPT_FUNCTIONS: string = `
usage() {
  cat <<'END'
Usage: bash apply.sh [OPTION...]

Applies the stages beside this script in order, and waits between them.

  --context NAME        The kubeconfig context to use.
  --kubeconfig FILE     The kubeconfig to use.
  -n, --namespace NAME  The namespace for objects that name none.
  --timeout TIME        How long each wait may take, as 90, 90s, 5m or 1h. Default: 5m.
  --skip-rollout-wait   Wait for CRDs only.
  --skip-preflight      Do not look for the namespaces and left-out objects first.
  --allow-unresolved    Apply objects that were bundled with placeholders or ciphertext.

A second run applies the same objects again. It also reruns hook Jobs and Pods,
and creates one more of each object that has only a generateName.
END
}

say() { printf '%s\\n' "$*"; }
fail() { say "apply.sh: $*" >&2; exit 1; }
refuse() { say "apply.sh: $*" >&2; exit 2; }

here=$(CDPATH='' cd -- "$(dirname -- "$0")" && pwd)
connection=()
files=()
timeout=300
skip_rollout_wait=false
skip_preflight=false
allow_unresolved=false
fills=''
stage=0
progress=''
discovered=''
listed=''
listing=''
seen=''

read_options() {
  local option
  while (($#)); do
    option=$1
    shift
    case $option in
      --context=* | --kubeconfig=* | --namespace=* | --timeout=*) set_option "\${option%%=*}" "\${option#*=}" ;;
      --context | --kubeconfig | --namespace | -n | --timeout) set_option "$option" "\${1-}"; shift ;;
      --skip-rollout-wait) skip_rollout_wait=true ;;
      --skip-preflight) skip_preflight=true ;;
      --allow-unresolved) allow_unresolved=true ;;
      -h | --help) usage; exit 0 ;;
      *) refuse "unknown option $option; see --help" ;;
    esac
  done
  case $namespace in *[!a-z0-9-]*) refuse "$namespace is not the name of a namespace; give one with --namespace" ;; esac
  command -v kubectl >/dev/null || refuse 'kubectl is not on PATH'
}

# kubectl would take an empty --context for the current one, which may be another cluster.
set_option() {
  case $2 in '' | --*) refuse "$1 needs a value" ;; esac
  case $1 in
    --namespace | -n) namespace=$2 ;;
    --timeout)
      local pattern='^([1-9][0-9]{0,5})([smh]?)$'
      [[ $2 =~ $pattern ]] || refuse "--timeout must be like 90, 90s, 5m or 1h, not $2"
      timeout=\${BASH_REMATCH[1]}
      case $2 in *m) timeout=$((timeout * 60)) ;; *h) timeout=$((timeout * 3600)) ;; esac
      ;;
    *) connection+=("$1=$2") ;;
  esac
}

kube() { kubectl \${connection[@]+"\${connection[@]}"} "$@"; }

# kube_in SCOPE ARGUMENT...: kubectl refuses --namespace for an object that names another.
kube_in() {
  local scope=$1
  shift
  if [[ $scope == default && -n $namespace ]]; then kube "--namespace=$namespace" "$@"; else kube "$@"; fi
}

# declare_stage NUMBER FILE DOCUMENTS: steps find their objects by position.
declare_stage() {
  local found
  [[ -r $here/$2 ]] || refuse "cannot read $here/$2"
  found=$(awk 'NR == 1 || $0 == "---" { n++ } END { print n + 0 }' <"$here/$2")
  [[ $found == "$3" ]] || refuse "$2 should hold $3 documents, and it holds $found; make the bundle again"
  files[$1]=$2
}

# documents STAGE FIRST LAST
documents() {
  awk -v first="$2" -v last="$3" 'NR == 1 || $0 == "---" { n++ } n > last { exit } n >= first' <"$here/\${files[$1]}"
}

# outgoing FIRST LAST: each line of $fills is the number of an anchor, and the value that replaces the bundle's.
outgoing() {
  if [[ -z $fills ]]; then documents "$stage" "$1" "$2"; return; fi
  { printf '%s\\n' "$fills"; documents "$stage" "$1" "$2"; } | awk '
    !begun { if ($0 == "") begun = 1; else fill["&made-up-" $1] = substr($0, length($1) + 2); next }
    {
      rest = $0
      while (match(rest, /&made-up-[0-9]+ ("([^"\\\\]|\\\\.)*"|[{][}])/)) {
        found = substr(rest, RSTART, RLENGTH)
        anchor = substr(found, 1, index(found, " ") - 1)
        printf "%s%s", substr(rest, 1, RSTART - 1), (anchor in fill ? fill[anchor] : found)
        rest = substr(rest, RSTART + RLENGTH)
      }
      print rest
    }'
}

# object STAGE NUMBER: with the name that the server gave it, if it had none.
object() {
  local created="created_$1_$2"
  if [[ -n \${!created-} ]]; then say "\${!created}"; else documents "$1" "$2" "$2"; fi
}

begin_stage() {
  stage=$1
  progress="stage $stage of \${#files[@]} (\${files[$1]})"
  discovered='' listed=''
  say "==> $target: $progress"
}

report_exit() {
  local status=$?
  if ((status != 0)) && [[ -n $progress ]]; then say "apply.sh: stopped at $progress" >&2; fi
}
trap report_exit EXIT

# patience_for COMPLAINTS: the seconds for which it is worth trying again. Admission reads accounts, classes and limits
# from caches, and a controller has to make the default account and count for each quota.
patience_for() {
  local line patience=0
  while IFS= read -r line; do
    case $line in
      *'status unknown for quota'* | *'serviceaccount "default" not found'*) patience=$timeout ;;
      *'error looking up service account'* | *'no PriorityClass with name'* | *'priority admission controller computed'* | \\
        *'failed quota'* | *'cannot be fulfilled on resourcequotas'* | \\
        *'serviceaccounts "default" already exists'* | *'configmaps "kube-root-ca.crt" already exists'*)
        ((patience > 0)) || patience=$((timeout < 5 ? timeout : 5))
        ;;
      [Ee]rror* | 'The '*' is invalid'*) say 0; return ;;
    esac
  done <<<"$1"
  say "$patience"
}

# submit SCOPE FIRST LAST ARGUMENT...
submit() {
  local scope=$1 first=$2 last=$3 complaints status since=''
  shift 3
  while true; do
    status=0
    { complaints=$(outgoing "$first" "$last" | kube_in "$scope" "$@" -f - 2>&1 >&3) || status=$?; } 3>&1
    since=\${since:-$SECONDS}
    if ((status == 0 || SECONDS - since >= $(patience_for "$complaints"))); then break; fi
    say "Trying again, since the cluster has not caught up: \${complaints##*$'\\n'}" >&2
    sleep 1
  done
  [[ -z $complaints ]] || say "$complaints" >&2
  return "$status"
}

# send METHOD SCOPE FIRST LAST
send() {
  local found verb=replace
  case $1 in
    apply) submit "$2" "$3" "$4" apply ;;
    server-side) submit "$2" "$3" "$4" apply --server-side --force-conflicts ;;
    replace)
      found=$(outgoing "$3" "$4" | kube_in "$2" get --ignore-not-found -o name -f -)
      if [[ -z $found ]]; then verb=create; fi
      submit "$2" "$3" "$4" "$verb"
      ;;
    recreate)
      outgoing "$3" "$4" | kube_in "$2" delete --ignore-not-found "--timeout=\${timeout}s" -f -
      submit "$2" "$3" "$4" create
      ;;
    create)
      found=$(submit "$2" "$3" "$4" create \\
        -o 'jsonpath={.apiVersion} {.kind} {.metadata.name} {.metadata.namespace}')
      local version kind name place
      read -r version kind name place <<<"$found"
      printf -v "created_\${stage}_$3" '{"apiVersion":"%s","kind":"%s","metadata":{"name":"%s","namespace":"%s"}}' \\
        "$version" "$kind" "$name" "$place"
      say "$kind/$name created"
      ;;
  esac
}

# poll DESCRIPTION COMMAND...: the command leaves what it saw in $seen.
poll() {
  local description=$1 deadline=$((SECONDS + timeout))
  shift
  say "Waiting until $description"
  until "$@"; do
    ((SECONDS < deadline)) || fail "gave up after \${timeout}s of waiting until $description. Last seen: $seen"
    sleep 1
  done
}

# is_served NAME VERSION...: only established CRDs are listed. api-resources also renews kubectl's cache, and it
# fails while any APIService is down, though it prints the rest.
is_served() {
  local name=$1 line=$'\\n'$1$'\\n' entry="\\"name\\":\\"\${1%%.*}\\"" version path
  shift
  [[ $discovered == *"$line"* ]] || discovered=$'\\n'$(kube api-resources -o name 2>&1 || true)$'\\n'
  seen='kubectl api-resources does not list it'
  [[ $discovered == *"$line"* ]] || return 1
  for version in "$@"; do
    path=/apis/\${name#*.}/$version
    [[ $listed == "$path" && $listing == *"$entry"* ]] || listing=$(kube get --raw "$path" 2>&1 || true)
    listed=$path seen="$path does not list it"
    [[ $listing == *"$entry"* ]] || return 1
  done
}

# has_state STATE LABEL SCOPE STAGE NUMBER: for standard input, kubectl get prints a List.
has_state() {
  local conditions='{range .status.conditions[?(@.status=="True")]}{.type} {end}'
  seen=$(object "$4" "$5" | kube_in "$3" get --ignore-not-found -f - \\
    -o "jsonpath={range .items[*]}state: $conditions{.status.phase} {end}" 2>&1) || return 1
  case $1:$seen in
    complete*:*' Failed '*) fail "$2 failed" ;;
    complete*:*' Complete '* | complete*:*' Succeeded '*) ;;
    complete-or-expired:) say "$2 expired before its result could be read" >&2 ;;
    available:*' Available '* | established:*' Established '*) ;;
    *) seen=\${seen:-it does not exist}; return 1 ;;
  esac
}

# wait_served NAME VERSION...
wait_served() { poll "$1 is served" is_served "$@"; }

# wait_for STATE LABEL SCOPE STAGE NUMBER
wait_for() {
  if [[ $skip_rollout_wait == true && $1 != established ]]; then
    say "Not waiting for $2"
  elif [[ $1 == rolled-out ]]; then
    say "Waiting until $2 is rolled out"
    object "$4" "$5" | kube_in "$3" rollout status "--timeout=\${timeout}s" -f - || fail "$2 did not roll out"
  else
    poll "$2 is \${1%-or-*}" has_state "$@"
  fi
}

# check_unfinished LABEL...
check_unfinished() {
  [[ $allow_unresolved == false ]] || return 0
  say 'apply.sh: these objects were bundled with placeholders or ciphertext:' >&2
  printf '  %s\\n' "$@" >&2
  refuse 'nothing was applied. Substitute or decrypt them in stages/, then pass --allow-unresolved'
}
`;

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
