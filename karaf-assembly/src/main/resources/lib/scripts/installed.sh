# Carries what was installed through Karaf's shell over to a new release. Read by bin/upgrade.

# Karaf's record of its features, on one line. Empty if this release has not been started.
karaf_state=$(cat "$cache"/bundle*/data/state.json 2>/dev/null | tr -d ' \t\n\\')

unfolded() {
    awk '{ if (sub(/\\$/, "")) printf "%s", $0; else print }' "$1/$features_file"
}

# Takes a folder and a key of its features file, and prints the value's items, one to a line.
listed() {
    unfolded "$1" | sed -n "s/^ *$2 *= *//p" | tr -d '\\() \t' | tr , '\n'
}

# Takes the text before an array in Karaf's record, and prints its items.
recorded() {
    printf '%s\n' "$karaf_state" | sed -n "s/.*$1\[\([^]]*\)].*/\1/p" | tr -d '"' | tr , '\n'
}

# Prints the lines of its input that are not lines of its argument.
except() {
    grep -vxF -e "$1" || true
}

joined() {
    awk 'NF && !seen[$0]++ { printf "%s%s", comma, $0; comma = ", " }'
}

# Makes the installed features the boot features: Karaf's and Rouse's in their new versions, and others as they are.
boot_installed_features() {
    if [ -n "$karaf_state" ]; then
        features=$(printf '%s\n' "$karaf_state" | tr '"' '\n' | sed -n 's|^feature:\([^/]*/\)\[\{0,1\}\([^],]*\).*|\1\2|p')
        # A features file in deploy/ is found there again.
        repositories=$(recorded '"repositories":' | sed '/^bundle:/d')
    else
        features=$(listed "$etc" featuresBoot)
        repositories=$(listed "$etc" featuresRepositories)
    fi
    old_defaults=$(listed "$home/lib/defaults" featuresBoot)
    for version in $(printf '%s\n' "$old_defaults" | cut -d/ -f2 | sort -u); do
        features=$(printf '%s\n' "$features" | sed "s|/$version\$||")
    done
    added=$(listed "$new/etc" featuresBoot | cut -d/ -f1 | except "$(printf '%s\n' "$old_defaults" | cut -d/ -f1)")
    own=$(printf '%s\n' "$features" "$added" | sed '\|/|d' | joined)
    others=$(printf '%s\n' "$features" | sed -n '\|/|p' | joined)
    repositories=$({
        listed "$new/etc" featuresRepositories
        printf '%s\n' "$repositories" | except "$(listed "$home/lib/defaults" featuresRepositories)"
    } | joined)

    cp -p "$etc/$features_file" "$etc/$features_file.draft"
    {
        unfolded "$etc" | sed '/^ *featuresBoot *=/d; /^ *featuresRepositories *=/d'
        # In two stages, so that Rouse and its shell start even if another feature no longer resolves.
        printf '%s\n' "featuresBoot = ($own)${others:+, $others}" "featuresRepositories = $repositories"
    } >"$etc/$features_file.draft"
    mv "$etc/$features_file.draft" "$etc/$features_file"
}

# Copies to deploy/ each bundle that came from bundle:install.
deploy_installed_bundles() {
    [ -n "$karaf_state" ] || return 0
    of_features=$(printf '%s\n' "$karaf_state" | sed 's/.*"managed":{\([^}]*\)}.*/\1/' | tr -c '0-9' '\n')
    for info in "$cache"/bundle*/bundle.info; do
        { read -r id; read -r location; } <"$info"
        for jar in "${info%/*}"/version*/bundle.jar; do :; done
        case $location in */deploy/*) continue ;; esac
        if [ -f "$jar" ] && ! printf '%s\n' "$of_features" | grep -qx "$id" &&
            ! grep -qF "${location#mvn:}" "$home/lib/defaults/startup.properties"; then
            copy=deploy/installed-$(cksum <"$jar" | cut -d' ' -f1).jar
            cp "$jar" "$home/$copy"
            echo "The bundle that was installed from $location is now $copy."
        fi
    done
}
