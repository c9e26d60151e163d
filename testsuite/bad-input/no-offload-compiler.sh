# An offload compiler that was removed after the build gets one message.

. "$top_srcdir/testsuite/lib/script.sh"
require nvptx

# The plugin holds the compiler's folder as text; make it name another.
sed 's,accel/nvptx-none,accel/nvptx-gone,g' "$PLUGIN" > accplug.so
ln -s "$builddir/include" "$builddir"/*.ptx "$builddir/libgomp-ext.so.1" .
compile="$CC -fplugin=./accplug.so -fopenacc $top_srcdir/examples/saxpy.c"
one_error 'install gcc-[0-9]+-offload-nvptx' $compile
$compile -fplugin-arg-accplug-target=multicore
runs_on_cores ./a.out

# SPDX-License-Identifier: GPL-3.0-or-later
