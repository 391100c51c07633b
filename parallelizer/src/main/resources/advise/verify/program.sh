#!/bin/sh
# Stands where a user's own command expects the program, and leaves a mark that it was started.
: >"$ADVISE_VERIFY_MARK"
exec "$ADVISE_VERIFY_PROGRAM" "$@"
