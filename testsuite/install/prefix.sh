# The installed plugin stands alone, and uninstalling leaves no file.

. "$top_srcdir/testsuite/lib/script.sh"
install_here

for plugin in "$prefix"/lib/accplug.so "$prefix"/lib/accplug/*/accplug.so; do
  $CC -fplugin="$plugin" -fopenacc "$top_srcdir/examples/saxpy.c" -o saxpy
  runs_on_cores ./saxpy
done
LD_DEBUG=files ./saxpy 2>&1 | grep -F "init: $prefix/lib/libgomp-ext.so.1"
LD_LIBRARY_PATH=$prefix/lib $FC -fplugin=accplug.so -fopenacc \
  "$top_srcdir/testsuite/modes/support/field.f90" -o field
runs_on_cores ./field

for target in install uninstall; do
  MAKEFLAGS= make -s -C "$builddir" $target DESTDIR="$PWD/staged area"
  find "staged area" ! -type d > $target.files
done
grep -q libgomp-ext.so.1 install.files
[ ! -s uninstall.files ] || fail "left behind: $(cat uninstall.files)"

# SPDX-License-Identifier: GPL-3.0-or-later
