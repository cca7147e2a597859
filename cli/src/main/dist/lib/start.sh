# How Pintle's JVM is started. The archive's bin/pintle and the checkout's ./pintle both read this file.

java=${JAVA_HOME:+$JAVA_HOME/bin/}java

fail() {
  echo "pintle: $1" >&2
  exit 1
}

# need_java WHAT_TO_INSTALL
need_java() {
  command -v "$java" >/dev/null || fail "$java not found: install $1, 17 or later, or set JAVA_HOME to one"
}

# start JAR ARGUMENT...
start() {
  terminal=false errorTerminal=false
  [ ! -t 1 ] || terminal=true
  [ ! -t 2 ] || errorTerminal=true

  # Java decodes arguments and file names by the locale, and would mangle any that are not ASCII under LC_ALL=C.
  exec env LC_ALL=C.UTF-8 "$java" -XX:+UseSerialGC -XX:-UsePerfData \
    -Dpintle.program="$0" -Dpintle.locale="${LC_ALL-}" -Dpintle.terminal=$terminal -Dpintle.errorTerminal=$errorTerminal \
    -jar "$@"
}
