# A plugin built for another GCC gets one message.

. "$top_srcdir/testsuite/lib/script.sh"
: > empty.c

# The plugin holds its compiler's build date as text; make it another date.
header=$($CC -print-file-name=plugin)/include/plugin-version.h
date=$(sed -n 's/.*datestamp\[\] = "\(.*\)".*/\1/p' "$header")
sed "s/$date/19870322/g" "$PLUGIN" > accplug.so
one_error 'built for GCC .*19870322.*rebuild accplug' \
  $CC -fplugin=./accplug.so -fopenacc -c empty.c

# SPDX-License-Identifier: GPL-3.0-or-later
