#!/bin/sh
# Stands first on the PATH of a user's own build, under the names of the C compilers, and adds the
# options of the version that is being built.
PATH=${PATH#*:}
name=${0##*/}
case $name in
cc | advise-cc) name=${ADVISE_CC:-cc} ;;
esac
# shellcheck disable=SC2086 # Both are lists of words.
exec ${ADVISE_VERIFY_CC:-$name} "$@" $ADVISE_VERIFY_OPTIONS
