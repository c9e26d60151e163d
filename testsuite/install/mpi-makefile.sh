# pkg-config, from a plain Makefile that uses mpif90.

. "$top_srcdir/testsuite/lib/script.sh"
require mpif90
has_mpi || exit 77
install_here

echo 'use mpi; end' | mpif90 -fsyntax-only -ffree-form -x f95 - || exit 77
make -f "$srcdir/support/mpi.mk" VPATH="$srcdir/support"
runs_on_cores mpiexec -n 2 ./ranks

# A plain MPI can use the host's memory alone.
mpif90 $ACC -O1 "$top_srcdir/examples/halo.f90" -o halo 2> /dev/null
runs_on_cores env OMP_WAIT_POLICY=passive mpiexec -n 2 ./halo
grep -q 'right on 2 ranks' log
ACC_DEVICE_TYPE=sim mpiexec -n 2 ./halo > log 2>&1 && fail 'MPI read the device'
grep -q "halo.f90:32: accplug: .*host code touched 'u'" log || fail "$(cat log)"

# SPDX-License-Identifier: GPL-3.0-or-later
