# The client of Pintle's daemon. start.sh reads it if PINTLE_DAEMON is on. docs/daemon.md has the protocol.
# A program costs a tenth of a warm command's time, so it starts only mkfifo, env, sleep and cat.
#
# Descriptors: 6 announces, 7 sends the request, 8 has the reply's lines, 9 has the output, and 3 is for holding a pipe open.
# Opening one end of a pipe waits for the other, for ever if the daemon is dead. So 3 holds both ends for that moment.

# Sets daemon and daemon_pid, if there is one for this user, build, Java and view of the system.
find_daemon() {
  for daemon_folder in "$daemons/$build"-*; do
    daemon=$daemon_folder
    [ -O "$daemon" ] && [ -p "$daemon/calls" ] && [ "$daemon/java" -ef "$java" ] && [ "$daemon/jar" -ef "$jar" ] || continue
    { { read -r daemon_pid && IFS= read -r daemon_options; } <"$daemon/process"; } 2>/dev/null || continue
    [ "$daemon_options" = "$users_options" ] && shares_view && return 0
  done
  return 1
}

# A container may share the home folder, and see other files and another network. The daemon works in its own folder,
# which shows that the process id is really its.
shares_view() {
  [ -d /proc/self/ns ] || return 0
  [ "/proc/$daemon_pid/cwd" -ef "$daemon" ] || return 1
  for daemon_part in root ns/mnt ns/net ns/pid ns/user; do
    [ ! -e "/proc/self/$daemon_part" ] || [ "/proc/$daemon_pid/$daemon_part" -ef "/proc/self/$daemon_part" ] || return 1
  done
}

# Runs beside the call, since the shell cannot read with a timeout. Each second it makes a file and asks the daemon to
# delete it. It kills a daemon that is still there and leaves six in a row unanswered, which ends all waits on its pipes.
watch_daemon() {
  set +e
  exec </dev/null >/dev/null 2>&1 7>&- 8<&- 9<&-
  trap 'kill -9 $!; wait; exit' USR1
  unanswered=0
  while :; do
    sleep 1 3>&- 6>&- &
    wait $! && kill -0 $$ || exit
    if [ $unanswered -gt 0 ] && [ -d "$daemon" ] && [ ! -e "$daemon/$$.ping" ]; then
      # The daemon has seen the call by now, so the reply needs no other writer to stay open.
      exec 3>&-
      # The daemon deletes a finished call's pipes. That ends the watch even if the caller has USR1 ignored.
      [ -p "$daemon/$$.reply" ] || exit
      unanswered=0
    fi
    unanswered=$((unanswered + 1))
    true >|"$daemon/$$.ping"
    echo "$$.ping" >&6 || exit
    [ $unanswered -le 6 ] || break
  done
  kill -9 "$daemon_pid"
}

# Makes and opens this call's pipes, and waits until the daemon has opened them too.
connect() {
  command exec 3<>"$daemon/calls" 6>|"$daemon/calls" && exec 3>&- || return 1
  if ! echo >&6; then
    daemon=
    return 1
  fi
  LC_ALL=C mkfifo -m 600 -- "$daemon/$$.request" "$daemon/$$.output" "$daemon/$$.reply" &&
    command exec 3<>"$daemon/$$.request" 7>|"$daemon/$$.request" && exec 3>&- &&
    command exec 3<>"$daemon/$$.output" 9<"$daemon/$$.output" && exec 3>&- &&
    command exec 3<>"$daemon/$$.reply" 8<"$daemon/$$.reply" &&
    [ -O /dev/fd/7 ] && [ -O /dev/fd/8 ] && [ -O /dev/fd/9 ] && echo $$ >&6 || return 1
  watch_daemon &
  daemon_watch=$!
  exec 3>&- 6>&-
  read -r daemon_says <&8 && [ "$daemon_says" = ready ]
}

send_request() {
  printf '%s\000' "$0" "$terminal" "$errorTerminal" $# "$@" &&
    umask && printf '\000' && pwd -P && printf '\000' && env -0 && printf '\000'
}

# Copies one piece of standard output. A failure ends the command as it would end a cold one.
copy_output() {
  { daemon_says=$(export LC_ALL=C && exec cat <&9 2>&1 >&3 7>&-) && return 0; } 3>&1
  case $?:$daemon_says in
    141:* | *'Broken pipe') daemon_exit=141 ;;
    *) echo "Error: cannot write the output: ${daemon_says##*: }" >&2 ;;
  esac
  return 1
}

# Sets daemon_exit, unless the command is to run cold.
follow_reply() {
  read -r daemon_says <&8 && [ "$daemon_says" = begin ] || return 0
  daemon_exit=1
  while read -r daemon_says daemon_code <&8; do
    case $daemon_says in
      out) copy_output || return 0 ;;
      err) LC_ALL=C cat <&9 >&2 7>&- || cat <&9 >/dev/null 7>&- ;;
      exit)
        daemon_exit=$daemon_code
        return 0
        ;;
    esac
    echo 2>/dev/null >&7
  done
  echo "Error: Pintle's daemon ended before the command did, so the output is incomplete. Run it again" >&2
}

# call_daemon ARGUMENT...
# Exits if a daemon serves the command. Otherwise it returns with nothing read or printed, and daemon empty if there is none.
call_daemon() {
  daemon_exit= daemon_watch=
  if ! find_daemon; then
    daemon=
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
  [ -z "$daemon_watch" ] || { kill -s USR1 $daemon_watch && wait $daemon_watch; } 2>/dev/null || true
  [ -z "$daemon_exit" ] || exit "$daemon_exit"
}
