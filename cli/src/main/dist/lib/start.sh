# How Pintle's JVM is started. The archive's bin/pintle and the checkout's ./pintle both read this file,
# once they have set lib to its folder.
# It runs before every command, so after the first it keeps to what the shell has built in.

fail() {
  echo "pintle: $1" >&2
  exit 1
}

# need_java WHAT_TO_INSTALL
need_java() {
  if [ -n "${JAVA_HOME-}" ]; then
    java=$JAVA_HOME/bin/java
  else
    java=$(command -v java) || java=
  fi
  [ -x "$java" ] || fail "${java:-java} not found: install $1, 17 or later, or set JAVA_HOME to one"
}

# Sets jvm_options, for which docs/performance.md gives the reasons.
# Java would prefer ours to the user's, or refuse both, so ours give way.
choose_options() {
  # Java prints its warnings on standard output.
  jvm_options="-XX:-UsePerfData"
  quiet="-Xlog:all=off -XX:-PrintWarnings"
  case $users_options in
    *-Xlog*:file=* | *-Xlog*:stderr* | *-Xloggc:*) ;;
    *-Xlog* | *-verbose*) quiet= ;;
  esac
  jvm_options="$jvm_options $quiet"
  case $users_options in
    *@* | *-XX:Flags=* | *-XX:VMOptionsFile=*) return 0 ;;
  esac
  case $users_options in
    *-XX:?Use*GC*) ;;
    *) jvm_options="$jvm_options -XX:+UseSerialGC" ;;
  esac
  case $users_options in
    *-XX:?Use*GC* | *-Xm[nsx]* | *New* | *HeapSize* | *RAM*) ;;
    *) jvm_options="$jvm_options -Xmn32m" ;;
  esac
  case $users_options in
    *Tier* | *CompileThreshold*) ;;
    *)
      jvm_options="$jvm_options -XX:TieredStopAtLevel=1"
      [ "$is_query" = true ] || jvm_options="$jvm_options -XX:CompileThresholdScaling=0.25"
      ;;
  esac
}

# Sets cache_folder and daemons, each to nothing if there is to be none. A home that is missing or another user's is left alone.
find_folders() {
  cache_folder=${PINTLE_JVM_CACHE-}
  [ "$cache_folder" != off ] || cache_folder=
  case $cache_folder:${XDG_CACHE_HOME-} in
    :/*) cache_folder=$XDG_CACHE_HOME/pintle ;;
    :*)
      if [ -O "${HOME-}" ]; then
        cache_folder=$HOME/.cache/pintle
        [ ! -d /System/Library/CoreServices ] || cache_folder=$HOME/Library/Caches/pintle
      fi
      ;;
  esac
  daemons=${cache_folder:+$cache_folder/daemons}
  # Under sudo, the variables may still name another user's folder.
  [ ! -e "$daemons" ] || [ -O "$daemons" ] || daemons=
  # ksh93 would print a part of the request, which may hold secrets, on standard output.
  case ${KSH_VERSION-} in
    Version*) daemons= ;;
  esac
  [ "${PINTLE_JVM_CACHE-}" != off ] || cache_folder=
}

wants_daemon() {
  case ${PINTLE_DAEMON-} in
    [oO][nN] | [tT][rR][uU][eE] | 1) return 0 ;;
    '' | [oO][fF][fF] | [fF][aA][lL][sS][eE] | 0) return 1 ;;
    *) fail "PINTLE_DAEMON must be on or off" ;;
  esac
}

# Sets crash_log. If Java crashes, its log has the whole command line, with any password that was set there.
# Java falls back on the working folder if it cannot write the log, and takes a % in the name for a placeholder.
find_crash_log() {
  crash_log=/dev/null crashes=$cache_folder/crashes
  case $cache_folder in
    '' | *%*) return 0 ;;
  esac
  [ -d "$crashes" ] || (umask 077 && mkdir -p -- "$crashes") 2>/dev/null || return 0
  [ ! -O "$crashes" ] || [ ! -w "$crashes" ] || crash_log=$crashes/java-%p.log
}

# find_classes JAR BUILD
# Sets classes to the cache that JvmCacheMaker made for this Java and this jar, if nothing has written to it since.
find_classes() {
  case $users_options in
    *@* | *-XX:Flags=* | *-XX:VMOptionsFile=* | *-Xshare* | *Shared* | *Archive* | *AOT*) return 0 ;;
    # With too little room for old objects, the JVM would not start.
    *-Xmn* | *NewSize* | *-Xms[0-9][mM]* | *-Xms*[0-9][kK]*) return 0 ;;
  esac
  file=classes
  [ "$is_query" = false ] || file=query-classes
  for entry in "$cache_folder/jvm-$2"-*/; do
    if [ -O "$entry" ] && [ "$entry/java" -ef "$java" ] && [ "$entry/jar" -ef "$1" ] &&
      [ -f "$entry/$file" ] && [ -f "$entry/seal" ] && [ ! "$entry/$file" -nt "$entry/seal" ]; then
      classes=$entry$file
    fi
  done
}

# start JAR BUILD ARGUMENT...
start() {
  jar=$1 build=$2 classes=
  shift 2
  terminal=false errorTerminal=false
  [ ! -t 1 ] || terminal=true
  [ ! -t 2 ] || errorTerminal=true
  # A query renders nothing, so it needs few classes and repeats little code.
  case ${1-} in
    env | version | list | ls | status | history | hist | get) is_query=true ;;
    *) is_query=false ;;
  esac
  users_options="${JAVA_TOOL_OPTIONS-} ${JDK_JAVA_OPTIONS-} ${_JAVA_OPTIONS-}"
  find_folders
  daemon_state=
  if wants_daemon && [ -n "$daemons" ]; then
    daemon_state=-Dpintle.daemon=true
    if [ "${1-}" != daemon ]; then
      . "$lib/daemon.sh"
      call_daemon "$@"
      [ -n "$daemon" ] || daemon_state="$daemon_state -Dpintle.daemon.missing=true"
    fi
  fi
  choose_options

  if [ "$*" = --make-jvm-cache ]; then
    [ -n "$cache_folder" ] || fail "there is no folder for the cache: set PINTLE_JVM_CACHE to one"
    set -- -Dpintle.task=make-cache -jar "$jar"
  else
    [ -z "$cache_folder" ] || find_classes "$jar" "$build"
    set -- -jar "$jar" "$@"
  fi
  if [ -n "$cache_folder" ]; then
    # Unlike -XX:AOTCache, every JDK knows this option, and it takes both kinds of cache.
    [ -z "$classes" ] || set -- -XX:SharedArchiveFile="$classes" -Dpintle.classes="${classes%/*}/classes" "$@"
    set -- -Dpintle.cache="$cache_folder" "$@"
  fi
  [ -z "$daemons" ] || set -- -Dpintle.daemons="$daemons" $daemon_state "$@"
  set -- -Dpintle.build="$build" -Dpintle.java="$java" "$@"

  case $users_options in
    *ErrorFile*) ;;
    *)
      find_crash_log
      set -- -XX:ErrorFile="$crash_log" -XX:-CreateCoredumpOnCrash "$@"
      ;;
  esac

  # Java decodes arguments and file names by the locale, and would mangle any that are not ASCII under LC_ALL=C.
  exec env LC_ALL=C.UTF-8 "$java" $jvm_options \
    -Dpintle.program="$0" -Dpintle.locale="${LC_ALL-}" -Dpintle.terminal=$terminal -Dpintle.errorTerminal=$errorTerminal \
    "$@"
}
