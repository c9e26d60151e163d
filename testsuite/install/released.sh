# Objects from each released plugin run on this runtime, alone and mixed with new
# ones.  .ci/released builds those plugins.

. "$top_srcdir/testsuite/lib/script.sh"
new=$ACC

# try COMPILER LIBRARY MAIN
try ()
{
  for age in old new; do
    mkdir -p $age
    eval "options=\$$age"
    (cd $age && $1 $options -O2 -c "$srcdir/support/$2" -o library.o &&
     $1 $options -O2 -c "$srcdir/support/$3" -o main.o)
  done
  for ages in 'old old' 'old new' 'new old'; do
    $1 $new "${ages% *}/library.o" "${ages#* }/main.o" -lm -o program
    run_everywhere program
  done
  LD_DEBUG=files ./program 2>&1 | grep -F "init: $builddir/libgomp-ext.so.1"
}

for old_plugin in "$top_srcdir"/build-released/*/accplug.so; do
  old=$(echo "$ACC" | sed "s|$PLUGIN|$old_plugin|")
  # It may be absent, or built for another compiler.
  $CC $old -fsyntax-only -xc /dev/null 2> /dev/null || exit 77
  try "$CC" mixed-library.c mixed-main.c
  try "$FC" mixed-library.f90 mixed-main.f90
done
