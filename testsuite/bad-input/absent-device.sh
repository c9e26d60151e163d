# Asking for a device that cannot be had is an error, never a silent move.

. "$top_srcdir/testsuite/lib/script.sh"
support=$top_srcdir/testsuite/modes/support

$CC -fplugin="$PLUGIN" -fopenacc "$support/main.c" "$support/scale.c" -lm
one_error 'nvidia' env CUDA_VISIBLE_DEVICES= ACC_DEVICE_TYPE=nvidia ./a.out
one_error 'abacus' env ACC_DEVICE_TYPE=abacus ./a.out
one_error 'add sim to -fplugin-arg-accplug-target' env ACC_DEVICE_TYPE=sim ./a.out

# With no device named, a machine without a GPU uses its cores.
CUDA_VISIBLE_DEVICES= ACCPLUG_NOTIFY=1 ./a.out 2>&1 | grep device=multicore

# SPDX-License-Identifier: GPL-3.0-or-later
