# The released plugin's objects and programs run on this runtime, alone and mixed
# with new objects.  .ci/released builds that plugin.

. "$top_srcdir/testsuite/lib/script.sh"
release=$top_srcdir/build-released/b65383c
new=$ACC
old=$(echo "$ACC" | sed "s|$PLUGIN|$release/build/accplug.so|")

# It may be absent, or built for another compiler.
$CC $old -fsyntax-only -xc /dev/null 2> /dev/null || exit 77

# Each symbol is still there, in the same version node.
exports ()
{
  nm -D --defined-only "$1/libgomp-ext.so.1" | awk '{ print $3 }' | sort
}
exports "$release/build" > old-symbols
exports "$builddir" > new-symbols
comm -23 old-symbols new-symbols | grep . && fail "these symbols are gone"
comm -13 old-symbols new-symbols | grep -E '@ACCPLUG_1\.[0-2]$' &&
  fail "these new symbols are in a released node"

# try COMPILER LIBRARY MAIN
try ()
{
  for age in old new; do
    mkdir -p $age
    eval "options=\$$age"
    (cd $age && $1 $options -O2 -fPIC -c "$srcdir/support/$2" -o library.o &&
     $1 $options -O2 -c "$srcdir/support/$3" -o main.o)
  done
  for ages in 'old old' 'old new' 'new old'; do
    $1 $new "${ages% *}/library.o" "${ages#* }/main.o" -lm -o program
    run_everywhere program
  done

  # A program that the release linked, and one that uses its shared library.
  $1 $old old/library.o old/main.o -lm -o program
  run_everywhere program
  LD_DEBUG=files ./program 2>&1 | grep -F "init: $builddir/libgomp-ext.so.1"
  $1 $old -shared old/library.o -lm -o libold.so
  $1 $new new/main.o "$PWD/libold.so" -o program
  run_everywhere program
}

try "$CC" mixed-library.c mixed-main.c
try "$FC" mixed-library.f90 mixed-main.f90

# SPDX-License-Identifier: GPL-3.0-or-later
