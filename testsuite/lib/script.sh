# Helpers for script tests.

fail ()
{
  echo "$*"
  exit 1
}

# Skip the test unless the build has this feature, or PATH has this program.
require ()
{
  case " $FEATURES " in *" $1 "*) return ;; esac
  command -v "$1" > /dev/null || exit 77
}

# Run the program $1 on every device; each launch must be parallel, or
# if there is a source $2, the construct at its line $3.
run_everywhere ()
{
  mkdir -p case
  cp "$1" case/program
  if [ $# = 1 ]; then
    echo 'all-parallel '
  else
    printf 'source %s\nparallel %s\n' "$2" "$3"
  fi > case/expect
  for device in $DEVICES; do
    "$top_srcdir/testsuite/lib/run-case" case "$device" ||
      fail "$1 failed on $device"
  done
}

# The command after $1 must fail with just one error, which matches $1.
one_error ()
{
  pattern=$1
  shift
  "$@" > errors 2>&1 && fail "should have failed: $*"
  grep -qE -- "$pattern" errors || fail "no '$pattern' in: $(cat errors)"
  [ "$(grep -ciE 'error:|accplug:' errors)" = 1 ] ||
    fail "not one message: $(cat errors)"
}

# Install the build under ./prefix, and forget the build tree.
install_here ()
{
  prefix=$PWD/prefix
  MAKEFLAGS= make -s -C "$builddir" install prefix="$prefix" \
    libdir="$prefix/lib" > /dev/null
  unset LD_LIBRARY_PATH
  export PKG_CONFIG_PATH="$prefix/lib/pkgconfig"
}

# The command must succeed, and launch a kernel on several cores.
runs_on_cores ()
{
  ACC_DEVICE_TYPE=multicore OMP_NUM_THREADS=2 ACCPLUG_NOTIFY=1 "$@" > log 2>&1 &&
    grep 'launch .*device=multicore' log | grep -qv 'grid=1x1x1' ||
    fail "$* did not run in parallel: $(cat log)"
}

# Whether MPI's wrappers link with the compilers under test.
has_mpi ()
{
  export MPICH_CC="$CC" OMPI_CC="$CC" MPICH_FC="$FC" OMPI_FC="$FC"
  echo 'int MPI_Finalize (void); int main (void) { return MPI_Finalize (); }' |
    mpicc -x c - -o mpi-probe 2> /dev/null
}

# The runtime's sources from the top folder, less CUDA Fortran, which has generated
# parts.
runtime_sources ()
{
  (cd "$top_srcdir" &&
     find common libgomp-ext -name cuda-fortran -prune -o -name '*.c' -print)
}

# Their objects, less any that an earlier build left behind.
runtime_objects ()
{
  runtime_sources |
    while read -r source; do
      ls "$builddir/${source%/*}"/*so_1-"$(basename "$source" .c).o"
    done
}

# SPDX-License-Identifier: GPL-3.0-or-later
