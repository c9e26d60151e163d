# The commands of the manual work, and print each line that it quotes after them.

. "$top_srcdir/testsuite/lib/script.sh"
require autoreconf
home=$PWD
unset LD_LIBRARY_PATH MAKELEVEL
export HOME="$home" JOBS=1 OMP_NUM_THREADS=2 OMP_WAIT_POLICY=passive

# Long commands get a part of their work: one test, one file of benchmarks.
export T=data/pointer
export MAKEFLAGS='sources=row_sums.c PEERS=openmp formatted=examples/saxpy.c'

# The compilers are those under test, and nothing is installed on this machine.
gcc () { command $CC "$@"; }
mkdir stubs
ln -s /bin/true stubs/sudo
ln -s /bin/true stubs/apt-get
PATH=$home/stubs:$PATH

# Enter a fresh copy of the release's files.  Its folder $1 gets this build's
# objects, which spares compiling them again.
enter_tree ()
{
  cd "$home"
  MAKEFLAGS= make -s -C "$builddir" distdir distdir="$home/tree" \
    top_distdir="$home/tree" > /dev/null
  mkdir -p "tree/$1"
  touch "tree/$1/precompiled.h.gch"
  for name in .dirstamp '*.o'; do
    (cd "$builddir" && find common plugin libgomp-ext testsuite/unit \
       -name "$name" |
       tar -cT -) | tar -xm -C "tree/$1"
  done
  cd tree
}

run ()
{
  command=$1
  [ "$HAVE_NVPTX" = 1 ] || command=$(echo "$command" | sed 's/=nvptx,/=/')
  case $command in
    # These run this very test.
    .ci/run | .ci/compilers) return ;;
    # .ci/run runs the first two, and .ci/packages the rest, which need root.
    .ci/released | 'make -C build lint') return ;;
    .ci/packages | sudo* | debian/*) return ;;
    # install/prefix and install/cmake run these, in the folders that they need.
    'make install' | 'make uninstall' | cmake*) return ;;
    # The README has the first in full, and the second is only named.
    ./bootstrap | 'gcc -E'*) return ;;
    mpicc*) has_mpi || return 0 ;;
    *mpiexec* | OMPI_*) return ;; # These need a GPU, and Open MPI.
    *bench-variants*) return ;; # This needs a GPU.
    *libdevice) [ "$HAVE_NVPTX" = 1 ] && command -v nvcc > /dev/null || return 0 ;;
    *format | *tidy/*) command -v clang-tidy > /dev/null || return 0 ;;
    *'bench BENCH='*) # These need a GPU, so they only report the last run again.
      command="${command%\'} --load bench.json'" ;;
  esac
  case $command in
    'make bench'*) command="make -C build ${command#make }" ;;
    make*bench*) command -v python3 > /dev/null || return 0 ;;
  esac
  echo "+ $command"
  eval "$command" > "$home/printed" 2>&1 || fail "$(tail -n 30 "$home/printed")"
}

# Run the commands of these pages.
run_pages ()
{
  (cd "$top_srcdir" && awk -f "$srcdir/support/commands.awk" "$@") > "$home/steps"
  while read -r kind line <&3; do
    if [ "$kind" = output ]; then
      grep -qF -- "$line" "$home/printed" ||
        fail "no '$line' in: $(cat "$home/printed")"
    else
      run "$line"
    fi
  done 3< "$home/steps"
}

# From here on the plugin is the installed one, whose sources are gone.
enter_tree .
run_pages docs/install.md
rm -rf "$home/tree"

enter_tree build
for name in x program saxpy; do cp examples/saxpy.c $name.c; done
cp examples/jacobi.c .
gcc -fplugin=accplug.so -fopenacc -c x.c -o file.o
run_pages README.md CONTRIBUTING.md packaging/accplug.7 \
  $(ls docs/*.md docs/internals/*.md | grep -v install.md)
cd "$home"
rm -rf tree

# SPDX-License-Identifier: GPL-3.0-or-later
