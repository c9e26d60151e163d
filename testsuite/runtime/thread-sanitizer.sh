# The runtime is free of data races when threads share devices and queues.
. "$top_srcdir/testsuite/lib/script.sh"
. "$srcdir/support/build.sh"
sanitize="-fsanitize=thread -O0"
echo 'int main (void) { return 0; }' > probe.c
$CC $sanitize probe.c -o probe && setarch -R ./probe || exit 77

$CC $runtime_flags $sanitize -rdynamic -o scenarios \
  "$support/scenarios.c" "$support/launcher.c" \
  $(runtime_sources | sed "s,^,$top_srcdir/,") -lgomp -lm
export TSAN_OPTIONS=halt_on_error=1
ACC_DEVICE_TYPE=sim setarch -R ./scenarios threads
ACC_DEVICE_TYPE=sim ACCPLUG_TIME=1 setarch -R ./scenarios threads
use_fake_driver $sanitize
setarch -R ./scenarios threads
setarch -R ./scenarios time_loops
setarch -R ./scenarios small_transfers

# SPDX-License-Identifier: GPL-3.0-or-later
