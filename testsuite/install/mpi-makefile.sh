# pkg-config, from a plain Makefile that uses mpif90.

. "$top_srcdir/testsuite/lib/script.sh"
require mpif90
has_mpi || exit 77
install_here

echo 'use mpi; end' | mpif90 -fsyntax-only -ffree-form -x f95 - || exit 77
make -f "$srcdir/support/mpi.mk" VPATH="$srcdir/support"
runs_on_cores mpiexec -n 2 ./ranks
