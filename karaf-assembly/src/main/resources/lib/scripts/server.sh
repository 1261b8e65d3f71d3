# Prepares the server's start. Read by bin/setenv.

find_java
case $java_release in
    17 | 21) ;;
    25)
        for jar in "${rouse_scripts%/*}"/java25/*.jar; do CLASSPATH=${CLASSPATH:+$CLASSPATH:}$jar; done
        # Felix uses Unsafe, and Java would warn of that at each start.
        KARAF_SYSTEM_OPTS="--sun-misc-unsafe-memory-access=allow ${KARAF_SYSTEM_OPTS-}"
        ;;
    *) refuse "Rouse runs on Java 25, 21 or 17, but $JAVA_HOME is Java $java_release. Set JAVA_HOME to a supported one." ;;
esac

running_pid=$("$DIRNAME/status" --pid) &&
    refuse "Rouse is already running in $KARAF_BASE, as process $running_pid. Use bin/client to reach it or bin/stop to stop it."

follow_ssh_port
export ROUSE_HTTP_PORT="${ROUSE_HTTP_PORT:-8181}"
check_port ROUSE_HTTP_PORT "$ROUSE_HTTP_PORT"
ensure_login

# A store's or an application's file is refused by itself, which leaves the node running.
writable=$(find -L "$KARAF_ETC" -type f -perm -002 ! -name 'io.rouse.store-*' ! -name 'io.rouse.application-*' | head -n 1)
[ -z "$writable" ] ||
    refuse "Every user of this machine may write $writable, and so could take Rouse over. Run: chmod o-w $writable"

# Karaf changes its working folder, so a relative path is settled here.
ROUSE_STATE=${ROUSE_STATE:-$KARAF_BASE/state}
case $ROUSE_STATE in /*) ;; *) ROUSE_STATE=$PWD/$ROUSE_STATE ;; esac
export ROUSE_STATE

# Wiring that was cached under another Java silently cuts File Install off from etc/ and deploy/.
java_stamp=$KARAF_DATA/java-version
if [ "$(cat "$java_stamp" 2>/dev/null)" != "$java_build" ]; then
    rm -rf "$KARAF_DATA/cache/bundle0/wiring"
    mkdir -p "$KARAF_DATA" && printf '%s\n' "$java_build" >"$java_stamp"
fi

# On few cores a concurrent collector takes its time from the workflows.
if [ "$(nproc 2>/dev/null || getconf _NPROCESSORS_ONLN)" -le 4 ]; then
    collector="-XX:+UseSerialGC -Xms160m -XX:NewSize=96m"
else
    collector="-XX:+UseG1GC -Xms160m -XX:G1PeriodicGCInterval=300000"
fi
JAVA_OPTS=${JAVA_OPTS:-$collector -XX:MetaspaceSize=128m}
KARAF_SYSTEM_OPTS="--enable-native-access=ALL-UNNAMED -Dfile.encoding=UTF-8 ${KARAF_SYSTEM_OPTS-}"

# The JVM takes the script's place, so that a signal sent to the script reaches it.
KARAF_EXEC=exec
