# What the server and the client share. Read by bin/setenv.

refuse() {
    printf '%s\n' "$*" >&2
    exit 1
}

# Sets JAVA, JAVA_HOME, java_release (such as 25) and java_build (such as 25.0.3+9).
find_java() {
    JAVA=${JAVA:-${JAVA_HOME:+$JAVA_HOME/bin/}java}
    java_settings=$("$JAVA" -XshowSettings:properties -version 2>&1) ||
        refuse "Cannot run $JAVA. Rouse needs Java 25, 21 or 17: install one, or set JAVA_HOME to it."
    JAVA_HOME=$(java_setting java.home)
    java_release=$(java_setting java.specification.version)
    java_build=$(java_setting java.runtime.version)
}

java_setting() {
    printf '%s\n' "$java_settings" | sed -n "s/^ *$1 = //p"
}

# Takes a variable's name and its value.
check_port() {
    case $2 in
        *[!0-9]* | 0* | ??????*) false ;;
        *) [ "$2" -le 65535 ] ;;
    esac || refuse "$1 is \"$2\". It must be a port number from 1 to 65535."
}

follow_ssh_port() {
    [ -n "${ROUSE_SSH_PORT-}" ] || return 0
    check_port ROUSE_SSH_PORT "$ROUSE_SSH_PORT"
    export ORG_APACHE_KARAF_SHELL_SSHPORT="$ROUSE_SSH_PORT"
}

# bin/client logs in as the first user of this file, so whoever can read it is an administrator.
ensure_login() {
    users=$KARAF_ETC/users.properties
    [ -e "$users" ] && return
    draft=$(mktemp "$users.XXXXXX") || refuse "Cannot create $users. Run Rouse as the user who owns $KARAF_ETC."
    printf 'operator = %s,admin,manager,viewer,systembundles,ssh\n' \
        "$(od -An -N24 -tx1 /dev/urandom | tr -d ' \n')" >"$draft"
    # A link never replaces a file, so a server and a client that start together agree on one password.
    ln "$draft" "$users" 2>/dev/null || [ -e "$users" ] || mv "$draft" "$users"
    rm -f "$draft"
}
