# Shell functions for the tests that drive the runtime without the plugin.

support=$top_srcdir/testsuite/runtime/support
runtime_flags="-D_GNU_SOURCE -g -pthread -I$top_srcdir -I$top_srcdir/libgomp-ext"

# build_program NAME SOURCE...: link SOURCEs to the runtime.  NAME runs under
# $RUN_UNDER, if that is set.
build_program ()
{
  name=$1
  shift
  $CC $runtime_flags -O1 -rdynamic -o "$name" "$@" \
    "$builddir/libgomp-ext.so.1" -Wl,-rpath,"$builddir"
  [ -n "$RUN_UNDER" ] || return 0
  mv "$name" "$name.bin"
  printf '#!/bin/sh\nexec $RUN_UNDER "$0.bin" "$@"\n' > "$name"
  chmod +x "$name"
}

build_scenarios ()
{
  build_program scenarios "$support/scenarios.c" "$support/launcher.c"
}

# Make the fake driver the only one that programs find.
use_fake_driver ()
{
  mkdir -p fake
  $CC $runtime_flags -shared -fPIC -o fake/libcuda.so.1 \
    "$support/fake-cuda.c" "$@"
  export LD_LIBRARY_PATH="$PWD/fake" ACC_DEVICE_TYPE=nvidia
}

# stops COMMAND...: it must exit with status 1; its output is left in "out".
stops ()
{
  status=0
  "$@" > out 2>&1 || status=$?
  cat out
  test $status = 1
}

# says PATTERN...: the file "out" matches each.
says ()
{
  for pattern; do
    grep -Eq -- "$pattern" out || { echo "missing: $pattern"; return 1; }
  done
}

# Have each error print its code, for has_code.
use_error_tool ()
{
  $CC $runtime_flags -shared -fPIC -o error-tool.so "$support/error-tool.c"
  export ACC_PROFLIB="$PWD/error-tool.so"
}

# has_code NAME: the error in the file "out" was acc_error_NAME.
has_code ()
{
  echo "_Static_assert (acc_error_$1 == $(sed -n 's/^error code //p' out), \"\");" |
    $CC $runtime_flags -fsyntax-only -include include/acc_prof.h -xc -
}

# SPDX-License-Identifier: GPL-3.0-or-later
