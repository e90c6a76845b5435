#!/usr/bin/env bash
# Put Wine and Python for Windows into a folder, without installing anything on this machine.
# It needs Debian 12 and micromamba. Wine runs under QEMU, so that any processor will do.
set -euo pipefail
mkdir -p "$1"
folder=$(realpath "$1")
mirror=$(apt-get indextargets --no-release-info --format '$(REPO_URI)' | grep -v security | sed -n 1p)

# unpack RELEASE ARCHITECTURE DESTINATION PACKAGE...
unpack() {
    local state="$folder/apt/$1-$2" destination="$folder/$3"
    rm -rf "$state/packages" "$destination"
    mkdir -p "$state/lists/partial" "$state/packages" "$destination"
    echo "deb [signed-by=/usr/share/keyrings/debian-archive-keyring.gpg] $mirror $1 main" >"$state/sources.list"
    touch "$state/status"
    local options=(
        -qq -o "APT::Architecture=$2" -o "APT::Architectures=$2" -o "APT::Sandbox::User=$(id -un)"
        -o "Dir::Etc::SourceList=$state/sources.list" -o Dir::Etc::SourceParts=-
        -o "Dir::State=$state" -o "Dir::State::status=$state/status" -o "Dir::Cache=$state"
    )
    apt-get "${options[@]}" update
    (cd "$state/packages" && apt-get "${options[@]}" download "${@:4}")
    for package in "$state"/packages/*.deb; do
        dpkg-deb --extract "$package" "$destination"
    done
}

unpack bookworm "$(dpkg --print-architecture)" qemu qemu-user-static
# Without FreeType, though Wine asks for it: with it, Wine does not get through its first start.
unpack bookworm amd64 amd64 wine64 libwine libz-mingw-w64 libc6 libgcc-s1 libunwind8 liblzma5 zlib1g
unpack trixie amd64 wine-10 libwine

wine="$folder/amd64/usr/lib/wine"
libraries="$folder/amd64/usr/lib/x86_64-linux-gnu"
zlib="$folder/amd64/usr/x86_64-w64-mingw32/lib/zlib1.dll"
cp "$zlib" "$libraries/wine/x86_64-windows"

mkdir -p "$folder/loader/lib64"
cp "$folder/amd64/lib/x86_64-linux-gnu/ld-linux-x86-64.so.2" "$folder/loader/lib64"

# script FILE COMMAND
script() {
    printf '#!/bin/sh\nexec %s "$@"\n' "$2" >"$1"
    chmod +x "$1"
}

search="$libraries:$folder/amd64/lib/x86_64-linux-gnu:$libraries/wine/x86_64-unix"
qemu="'$folder/qemu/usr/bin/qemu-x86_64-static' -L '$folder/loader' -E 'LD_LIBRARY_PATH=$search'"
# Wine starts its other processes through these two.
script "$wine/wine64-preloader" "$qemu"
script "$wine/wineserver" "$qemu '$wine/wineserver64'"

# Wine's explorer.exe can start itself without end, until the machine has no memory left. So it is
# switched off, and Wine gets only 120 more threads than its user has. No such limit binds root.
user=$(id -u)
[ "$user" != 0 ] || user=$(id -u nobody)
confined="prlimit --nproc=\$((\$(ps -L -u $user | wc -l) + 120))"
[ "$user" = "$(id -u)" ] || confined+=" setpriv --reuid=$user --regid=$user --clear-groups"
confined+=" env 'HOME=$folder/prefix' 'WINEPREFIX=$folder/prefix' WINEDEBUG=-all LC_ALL=C.UTF-8"
confined+=" WINEDLLOVERRIDES=explorer.exe,mscoree,mshtml,winemenubuilder.exe="
script "$folder/wine" "$confined $qemu '$wine/wine64'"
script "$folder/wineserver" "$confined '$wine/wineserver'"

rm -rf "$folder/prefix"
install --directory --owner="$user" "$folder/prefix"
trap '"$folder/wineserver" --kill || true' EXIT
# Having made the prefix, it exits with 53, "DLL not found", until zlib is copied there.
timeout 600 "$folder/wine" wineboot --init || [ $? = 53 ]
cp "$zlib" "$folder/prefix/drive_c/windows/system32"
timeout 600 "$folder/wine" reg add 'HKCU\Software\Wine' /v Version /d win10 /f
timeout 600 "$folder/wineserver" --wait

python="$folder/prefix/drive_c/python"
micromamba create --yes --quiet --root-prefix "$folder/mamba" --prefix "$python" \
    --platform win-64 --channel conda-forge python=3.11.16
# Wine ignores case, so it could take this folder for Lib.
rm -rf "$python/lib"
# Wheels written in Rust need this, which Wine 8 lacks.
cp "$folder/wine-10/usr/lib/x86_64-linux-gnu/wine/x86_64-windows/bcryptprimitives.dll" "$python"
