# A bad plugin argument gets one message that lists the good ones.

. "$top_srcdir/testsuite/lib/script.sh"
: > empty.c

compile="$CC -fplugin=$PLUGIN -fopenacc -c empty.c"
one_error 'unknown argument.*-inform.*info, dump' \
  $compile -fplugin-arg-accplug-inform
one_error 'unknown argument.*-target' $compile -fplugin-arg-accplug-target
one_error "no target 'amd'.*nvptx.*multicore.*sim" \
  $compile -fplugin-arg-accplug-target=sim,amd
one_error "no target ''" $compile -fplugin-arg-accplug-target=

# SPDX-License-Identifier: GPL-3.0-or-later
