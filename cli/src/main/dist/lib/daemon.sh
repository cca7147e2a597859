# The client of Pintle's daemon. start.sh reads it if PINTLE_DAEMON is on. docs/daemon.md has the protocol.
# A program costs a tenth of a warm command's time, so it starts only mkfifo, env, sleep and cat.
#
# Descriptors: 6 announces, 7 sends the request, 8 has the reply's lines, 9 has the output, and 3 is for holding a pipe open.
# Opening one end of a pipe waits for the other, for ever if the daemon is dead. So 3 holds both ends for that moment.

# Sets _daemon and _daemon_pid, if there is one for this user, build, Java and view of the system.
find_daemon() {
  for _daemon_folder in "$_daemons/$_build"-*; do
    _daemon=$_daemon_folder
    [ -O "$_daemon" ] && [ -p "$_daemon/calls" ] && [ "$_daemon/java" -ef "$_java" ] && [ "$_daemon/jar" -ef "$_jar" ] || continue
    { { read -r _daemon_pid && IFS= read -r _daemon_options; } <"$_daemon/process"; } 2>/dev/null || continue
    [ "$_daemon_options" = "$_users_options" ] && shares_view && return 0
  done
  return 1
}

# A container may share the home folder, and see other files and another network. The daemon works in its own folder,
# which shows that the process id is really its.
shares_view() {
  [ -d /proc/self/ns ] || return 0
  [ "/proc/$_daemon_pid/cwd" -ef "$_daemon" ] || return 1
  for _daemon_part in root ns/mnt ns/net ns/pid ns/user; do
    [ ! -e "/proc/self/$_daemon_part" ] || [ "/proc/$_daemon_pid/$_daemon_part" -ef "/proc/self/$_daemon_part" ] || return 1
  done
}

# Runs beside the call, since the shell cannot read with a timeout. Each second it makes a file and asks the daemon to
# delete it. It kills a daemon that is still there and leaves six in a row unanswered, which ends all waits on its pipes.
watch_daemon() {
  set +e
  exec </dev/null >/dev/null 2>&1 7>&- 8<&- 9<&-
  trap 'kill -9 $!; wait; exit' USR1
  _unanswered=0
  while :; do
    sleep 1 3>&- 6>&- &
    wait $! && kill -0 $$ || exit
    if [ $_unanswered -gt 0 ] && [ -d "$_daemon" ] && [ ! -e "$_daemon/$$.ping" ]; then
      # The daemon has seen the call by now, so the reply needs no other writer to stay open.
      exec 3>&-
      # The daemon deletes a finished call's pipes. That ends the watch even if the caller has USR1 ignored.
      [ -p "$_daemon/$$.reply" ] || exit
      _unanswered=0
    fi
    _unanswered=$((_unanswered + 1))
    true >|"$_daemon/$$.ping"
    echo "$$.ping" >&6 || exit
    [ $_unanswered -le 6 ] || break
  done
  kill -9 "$_daemon_pid"
}

# Makes and opens this call's pipes, and waits until the daemon has opened them too.
connect() {
  command exec 3<>"$_daemon/calls" 6>|"$_daemon/calls" && exec 3>&- || return 1
  if ! echo >&6; then
    _daemon=
    return 1
  fi
  LC_ALL=C mkfifo -m 600 -- "$_daemon/$$.request" "$_daemon/$$.output" "$_daemon/$$.reply" &&
    command exec 3<>"$_daemon/$$.request" 7>|"$_daemon/$$.request" && exec 3>&- &&
    command exec 3<>"$_daemon/$$.output" 9<"$_daemon/$$.output" && exec 3>&- &&
    command exec 3<>"$_daemon/$$.reply" 8<"$_daemon/$$.reply" &&
    [ -O /dev/fd/7 ] && [ -O /dev/fd/8 ] && [ -O /dev/fd/9 ] && echo $$ >&6 || return 1
  watch_daemon &
  _daemon_watch=$!
  exec 3>&- 6>&-
  read -r _daemon_says <&8 && [ "$_daemon_says" = ready ]
}

send_request() {
  printf '%s\000' "$0" "$_terminal" "$_errorTerminal" $# "$@" &&
    umask && printf '\000' && pwd -P && printf '\000' && env -0 && printf '\000'
}

# Copies one piece of standard output. A failure ends the command as it would end a cold one.
copy_output() {
  { _daemon_says=$(export LC_ALL=C && exec cat <&9 2>&1 >&3 7>&-) && return 0; } 3>&1
  case $?:$_daemon_says in
    141:* | *'Broken pipe') _daemon_exit=141 ;;
    *) echo "Error: cannot write the output: ${_daemon_says##*: }" >&2 ;;
  esac
  return 1
}

# Sets _daemon_exit, unless the command is to run cold.
follow_reply() {
  read -r _daemon_says <&8 && [ "$_daemon_says" = begin ] || return 0
  _daemon_exit=1
  while read -r _daemon_says _daemon_code <&8; do
    case $_daemon_says in
      out) copy_output || return 0 ;;
      err) LC_ALL=C cat <&9 >&2 7>&- || cat <&9 >/dev/null 7>&- ;;
      exit)
        _daemon_exit=$_daemon_code
        return 0
        ;;
    esac
    echo 2>/dev/null >&7
  done
  echo "Error: Pintle's daemon ended before the command did, so the output is incomplete. Run it again" >&2
}

# call_daemon ARGUMENT...
# Exits if a daemon serves the command. Otherwise it returns with nothing read or printed, and _daemon empty if there is none.
call_daemon() {
  _daemon_exit= _daemon_watch=
  if ! find_daemon; then
    _daemon=
    return 0
  fi
  # With standard output closed, there is nothing to copy to.
  { true 3>&1; } 2>/dev/null || return 0
  trap : PIPE
  # The caller's own descriptors of these numbers come back after the braces.
  {
    { connect && send_request "$@" >&7; } 2>/dev/null && follow_reply || true
  } 3</dev/null 6</dev/null 7</dev/null 8</dev/null 9</dev/null
  trap - PIPE
  [ -z "$_daemon_watch" ] || { kill -s USR1 $_daemon_watch && wait $_daemon_watch; } 2>/dev/null || true
  [ -z "$_daemon_exit" ] || exit "$_daemon_exit"
}
