# Makes bin/client fit for scripts. Read by bin/setenv, with the client's arguments.

find_java
follow_ssh_port
ensure_login

# The server's options, such as a large heap or an agent's port, do not suit a short-lived client.
JAVA_OPTS="-XX:TieredStopAtLevel=1 -XX:+UseSerialGC --enable-native-access=ALL-UNNAMED -Dfile.encoding=UTF-8"
unset EXTRA_JAVA_OPTS

# Keeps the client's options as arguments, and joins the words after them into the command.
client_command=
unread=$#
while [ "$unread" -gt 0 ]; do
    taken=1
    case ${client_command:+command}$1 in
        --) ;;
        -[adfhklprtu]) [ "$unread" -gt 1 ] || refuse "The option $1 needs a value."; taken=2; set -- "$@" "$1" "$2" ;;
        -*) set -- "$@" "$1" ;;
        *) client_command="$client_command$1 " ;;
    esac
    shift "$taken"
    unread=$((unread - taken))
done

if [ -t 0 ] && [ -t 1 ]; then
    set -- "$@" ${client_command:+-- "$client_command"}
else
    # Outside batch mode the client gives up when its input ends, and it writes to any terminal that it finds.
    JAVA_OPTS="$JAVA_OPTS -Dorg.jline.terminal.provider=dumb"
    set -- "$@" -b
    if [ -n "$client_command" ]; then
        exec <<COMMAND
$client_command
COMMAND
    fi
fi
