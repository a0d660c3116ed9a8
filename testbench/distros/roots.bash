# Makes and enters the root of a distribution, in the folder $roots.
# shellcheck disable=SC2154  # run.sh sets it

# inside SUITE COMMAND: runs a shell command in that root's /src.
# Its mounts and processes are in namespaces of its own, and so end with it.
inside() {
    local root=$roots/$1 settings
    mapfile -t settings < <(env | grep -iE '^((https?|no)_proxy|PIP_INDEX_URL|WERROR|ONLY)=')
    mkdir -p "$root/src"
    cp -L /etc/resolv.conf /etc/hosts "$root/etc/"
    cp -L /etc/ssl/certs/ca-certificates.crt "$root/etc/host-certificates.crt"
    # shellcheck disable=SC2016  # the inner shell expands these
    unshare --mount --pid --kill-child --mount-proc="$root/proc" \
        sh -ec 'mount --rbind /dev "$1/dev"; exec chroot "$@"' sh "$root" \
        env -i -C /src HOME=/root LANG=C.UTF-8 PATH=/src/build:/usr/sbin:/usr/bin \
        PIP_CERT=/etc/host-certificates.crt "${settings[@]}" bash -ec "$2" </dev/null
}

# bootstrap SUITE MIRROR SCRIPT OPTION...  An empty MIRROR is debootstrap's own.
bootstrap() {
    local root=$roots/$1
    rm -rf --one-file-system "$root.partial"
    unshare --mount debootstrap --force-check-gpg --variant=minbase --include=make,ca-certificates \
        "${@:4}" "$1" "$root.partial" "$2" "$3" || return
    echo force-unsafe-io >"$root.partial/etc/dpkg/dpkg.cfg.d/unsafe-io"
    # Packages must not start their daemons.
    printf '#!/bin/sh\nexit 101\n' | install /dev/stdin "$root.partial/usr/sbin/policy-rc.d"
    mv "$root.partial" "$root"
}

make_root() {
    [ ! -d "$roots/$1" ] || return 0
    case $1 in
    trixie) bootstrap trixie "${DEBIAN_MIRROR-}" sid ;;
    noble)
        # Debian 12 lacks Ubuntu's keyring, and knows its releases only by their common script.
        make_root trixie && inside trixie 'apt-get update; apt-get install -y ubuntu-keyring' &&
            bootstrap noble "${UBUNTU_MIRROR-}" gutsy --components=main,universe \
                --keyring="$roots/trixie/usr/share/keyrings/ubuntu-archive-keyring.gpg"
        ;;
    *) echo "DISTROS takes trixie and noble, not '$1'" && false ;;
    esac
}
