#!/bin/sh
# Runs the bundled programs. It goes on after a failure, and ends with a summary.
#
#   run                   everything
#   run tests [ARGS]      each test executable, with ARGS
#   run examples [ARGS]   compute-info, then each example, with ARGS
#   run bench [ARGS]      the benchmarks, with ARGS
set -u

here=$(cd "$(dirname "$0")" && pwd)
summary=
ran=0
failed=0

step() {
    program=$1
    name=${program#"$here"/}
    shift
    printf '\n== %s\n' "$name"
    ran=$((ran + 1))
    if "$program" "$@"; then
        outcome="ok      $name"
    else
        outcome="FAILED  $name (status $?)"
        failed=$((failed + 1))
    fi
    summary="$summary$outcome
"
}

each_in() {
    folder=$1
    shift
    for file in "$here/$folder"/*; do
        if [ -f "$file" ]; then step "$file" "$@"; fi
    done
}

part=${1:-all}
if [ $# -gt 0 ]; then shift; fi
case $part in
    tests) each_in tests "$@" ;;
    examples)
        step "$here/compute-info"
        each_in examples "$@"
        ;;
    bench) step "$here/bench" "$@" ;;
    all)
        step "$here/compute-info"
        each_in tests
        each_in examples
        if [ -f "$here/bench" ]; then step "$here/bench"; fi
        ;;
    *)
        echo "usage: $0 [tests|examples|bench [ARGS]]" >&2
        exit 2
        ;;
esac

printf '\n%s%s run, %s failed\n' "$summary" "$ran" "$failed"
[ "$ran" -gt 0 ] && [ "$failed" -eq 0 ]
