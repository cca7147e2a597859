# How Pintle's JVM is started. The archive's bin/pintle and the checkout's ./pintle both read this file,
# once they have set _lib to its folder.
# It runs before every command, so after the first it keeps to what the shell has built in.
# Its variables start with _, since one that the caller has exported would reach plugins with our value.

fail() {
  echo "pintle: $1" >&2
  exit 1
}

# need_java WHAT_TO_INSTALL
need_java() {
  if [ -n "${JAVA_HOME-}" ]; then
    _java=$JAVA_HOME/bin/java
  else
    _java=$(command -v java) || _java=
  fi
  [ -x "$_java" ] || fail "${_java:-java} not found: install $1, 17 or later, or set JAVA_HOME to one"
}

# Sets _jvm_options, for which docs/performance.md gives the reasons.
# Java would prefer ours to the user's, or refuse both, so ours give way.
choose_options() {
  # Java prints its warnings on standard output.
  _jvm_options="-XX:-UsePerfData"
  _quiet="-Xlog:all=off -XX:-PrintWarnings"
  case $_users_options in
    *-Xlog*:file=* | *-Xlog*:stderr* | *-Xloggc:*) ;;
    *-Xlog* | *-verbose*) _quiet= ;;
  esac
  _jvm_options="$_jvm_options $_quiet"
  case $_users_options in
    *@* | *-XX:Flags=* | *-XX:VMOptionsFile=*) return 0 ;;
  esac
  case $_users_options in
    *-XX:?Use*GC*) ;;
    *) _jvm_options="$_jvm_options -XX:+UseSerialGC" ;;
  esac
  case $_users_options in
    *-XX:?Use*GC* | *-Xm[nsx]* | *New* | *HeapSize* | *RAM*) ;;
    *) _jvm_options="$_jvm_options -Xmn32m" ;;
  esac
  case $_users_options in
    *Tier* | *CompileThreshold*) ;;
    *)
      _jvm_options="$_jvm_options -XX:TieredStopAtLevel=1"
      [ "$_is_query" = true ] || _jvm_options="$_jvm_options -XX:CompileThresholdScaling=0.25"
      ;;
  esac
}

# Sets _cache_folder and _daemons, each to nothing if there is to be none. A home that is missing or another user's is left alone.
find_folders() {
  _cache_folder=${PINTLE_JVM_CACHE-}
  [ "$_cache_folder" != off ] || _cache_folder=
  case $_cache_folder:${XDG_CACHE_HOME-} in
    :/*) _cache_folder=$XDG_CACHE_HOME/pintle ;;
    :*)
      if [ -O "${HOME-}" ]; then
        _cache_folder=$HOME/.cache/pintle
        [ ! -d /System/Library/CoreServices ] || _cache_folder=$HOME/Library/Caches/pintle
      fi
      ;;
  esac
  _daemons=${_cache_folder:+$_cache_folder/daemons}
  # Under sudo, the variables may still name another user's folder.
  [ ! -e "$_daemons" ] || [ -O "$_daemons" ] || _daemons=
  # ksh93 would print a part of the request, which may hold secrets, on standard output.
  case ${KSH_VERSION-} in
    Version*) _daemons= ;;
  esac
  [ "${PINTLE_JVM_CACHE-}" != off ] || _cache_folder=
}

wants_daemon() {
  case ${PINTLE_DAEMON-} in
    [oO][nN] | [tT][rR][uU][eE] | 1) return 0 ;;
    '' | [oO][fF][fF] | [fF][aA][lL][sS][eE] | 0) return 1 ;;
    *) fail "PINTLE_DAEMON must be on or off" ;;
  esac
}

# Sets _crash_log. If Java crashes, its log has the whole command line, with any password that was set there.
# Java falls back on the working folder if it cannot write the log, and takes a % in the name for a placeholder.
find_crash_log() {
  _crash_log=/dev/null _crashes=$_cache_folder/crashes
  case $_cache_folder in
    '' | *%*) return 0 ;;
  esac
  [ -d "$_crashes" ] || (umask 077 && mkdir -p -- "$_crashes") 2>/dev/null || return 0
  [ ! -O "$_crashes" ] || [ ! -w "$_crashes" ] || _crash_log=$_crashes/java-%p.log
}

# find_classes JAR BUILD
# Sets _classes to the cache that JvmCacheMaker made for this Java and this jar, if nothing has written to it since.
find_classes() {
  case $_users_options in
    *@* | *-XX:Flags=* | *-XX:VMOptionsFile=* | *-Xshare* | *Shared* | *Archive* | *AOT*) return 0 ;;
    # With too little room for old objects, the JVM would not start.
    *-Xmn* | *NewSize* | *-Xms[0-9][mM]* | *-Xms*[0-9][kK]*) return 0 ;;
  esac
  _file=classes
  [ "$_is_query" = false ] || _file=query-classes
  for _entry in "$_cache_folder/jvm-$2"-*/; do
    if [ -O "$_entry" ] && [ "$_entry/java" -ef "$_java" ] && [ "$_entry/jar" -ef "$1" ] &&
      [ -f "$_entry/$_file" ] && [ -f "$_entry/seal" ] && [ ! "$_entry/$_file" -nt "$_entry/seal" ]; then
      _classes=$_entry$_file
    fi
  done
}

# start JAR BUILD ARGUMENT...
start() {
  _jar=$1 _build=$2 _classes=
  shift 2
  _terminal=false _errorTerminal=false
  [ ! -t 1 ] || _terminal=true
  [ ! -t 2 ] || _errorTerminal=true
  # A query renders nothing, so it needs few classes and repeats little code.
  case ${1-} in
    env | version | list | ls | status | history | hist | get) _is_query=true ;;
    *) _is_query=false ;;
  esac
  _users_options="${JAVA_TOOL_OPTIONS-} ${JDK_JAVA_OPTIONS-} ${_JAVA_OPTIONS-}"
  find_folders
  _daemon_state=
  if wants_daemon && [ -n "$_daemons" ]; then
    _daemon_state=-Dpintle.daemon=true
    if [ "${1-}" != daemon ]; then
      . "$_lib/daemon.sh"
      call_daemon "$@"
      [ -n "$_daemon" ] || _daemon_state="$_daemon_state -Dpintle.daemon.missing=true"
    fi
  fi
  choose_options

  if [ "$*" = --make-jvm-cache ]; then
    [ -n "$_cache_folder" ] || fail "there is no folder for the cache: set PINTLE_JVM_CACHE to one"
    set -- -Dpintle.task=make-cache -jar "$_jar"
  else
    [ -z "$_cache_folder" ] || find_classes "$_jar" "$_build"
    set -- -jar "$_jar" "$@"
  fi
  if [ -n "$_cache_folder" ]; then
    # Unlike -XX:AOTCache, every JDK knows this option, and it takes both kinds of cache.
    [ -z "$_classes" ] || set -- -XX:SharedArchiveFile="$_classes" -Dpintle.classes="${_classes%/*}/classes" "$@"
    set -- -Dpintle.cache="$_cache_folder" "$@"
  fi
  [ -z "$_daemons" ] || set -- -Dpintle.daemons="$_daemons" $_daemon_state "$@"
  set -- -Dpintle.build="$_build" -Dpintle.java="$_java" "$@"

  case $_users_options in
    *ErrorFile*) ;;
    *)
      find_crash_log
      set -- -XX:ErrorFile="$_crash_log" -XX:-CreateCoredumpOnCrash "$@"
      ;;
  esac

  # Java decodes arguments and file names by the locale, and would mangle any that are not ASCII under LC_ALL=C.
  exec env LC_ALL=C.UTF-8 "$_java" $_jvm_options \
    -Dpintle.program="$0" -Dpintle.locale="${LC_ALL-}" -Dpintle.terminal=$_terminal -Dpintle.errorTerminal=$_errorTerminal \
    "$@"
}
