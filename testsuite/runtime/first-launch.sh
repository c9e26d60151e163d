# The driver compiles the kernels that are launched and a few ahead of them, or
# none if the object has machine code.  Kernels that share state stay together.
. "$top_srcdir/testsuite/lib/script.sh"
. "$srcdir/support/build.sh"
require nvptx

kernel ()
{
  printf 'void %s (void)\n{\n#pragma acc serial present(data)\n{ %s; }\n}\n' "$@"
}

common='struct { int value; const int *place; int (*step) (int); } data;'
{
  echo "$common"
  echo 'static const int only_read[] = { 5, 1, 4, 2 }, shown[] = { 9, 2, 6, 5 };'
  echo 'static int halve (int value) { return value / 2; }'
  echo 'int elsewhere (int);'
  echo '#pragma acc routine(elsewhere) seq'
  kernel reads 'data.value = only_read[data.value]'
  kernel reads_too 'data.value += only_read[data.value]'
  kernel stores_address 'data.place = &shown[data.value]'
  kernel compares_address 'data.value = data.place - shown'
  kernel stores_function 'data.step = halve'
  kernel chooses_function 'data.step = data.value ? halve : 0'
  kernel imports 'data.value = elsewhere (data.value)'
  cat <<'END'
int usleep (unsigned);
int main (int count, char **arguments)
{
#pragma acc enter data copyin(data)
  reads ();
  if (count == 1)
    return 0;
  reads_too (), stores_address (), stores_function (), imports ();
  return usleep (count == 2 ? 300000 : 5000);
}
END
} > first.c
{
  echo "extern $common"
  echo 'int factor;'
  echo '#pragma acc routine seq'
  echo 'int elsewhere (int value) { return factor * value; }'
  for number in 1 2 3 4 5 6 7 8 9; do kernel later$number "data.value = $number"; done
} > second.c
build () { $CC $ACC -fplugin-arg-accplug-target=nvptx -O1 "$@"; }
build -c first.c second.c
build first.o second.o -o program

use_fake_driver
export FAKE_CUDA_JIT=compiled ACCPLUG_STACK_SIZE=64K
# run COMMAND...: leave a sorted line in "out" for each module of the program's.
run ()
{
  : > compiled
  "$@"
  sed -E '/accplug_courier/d; s/_[0-9]+_serial//g' compiled | sort | tee out
}
one_core="taskset -c $(taskset -cp $$ | sed 's/.* //; s/[-,].*//')"

run $one_core ./program
test "$(cat out)" = 'needed reads'
run $one_core ./program all
test "$(wc -l < out)" = 5
says '^needed reads_too$' '^needed imports$' \
  '^needed( (stores|compares)_address){2}$' \
  '^needed( (stores|chooses)_function){2}$'
ACC_DEVICE_NUM=1 run ./program all
test "$(wc -l < out)" = 5

if [ "$(env -u OMP_NUM_THREADS nproc)" -gt 1 ]; then
  run ./program all
  says '^ahead later'
  test -z "$(cut -d ' ' -f 2 out | sort | uniq -d)" || fail "compiled twice"
  run ./program all at-once
fi

build -fplugin-arg-accplug-gpu=cc35 -c first.c 2> out && fail "cc35 is accepted"
says 'cc35.* is no compute capability'
command -v ptxas > /dev/null || exit 0

# The fake GPUs have the capabilities 9.8 and 8.8, which no ptxas knows.
build -fplugin-arg-accplug-gpu=cc90,cc71 -fplugin-arg-accplug-info -S first.c 2> out
says 'no machine code for cc71' 'for cc90 only after the link; there are 1'
sed -E '/^accplug_codes.*:$/,/\.size/ s/(quad|xword).90$/\1 98/' first.s > patched.s
build patched.s second.o -o program
run $one_core ./program all
test "$(cat out)" = 'needed imports'
ACC_DEVICE_NUM=1 run ./program all
test "$(wc -l < out)" = 5
FAKE_CUDA_FAIL=cuModuleLoadDataEx:1:209 run $one_core ./program all
test "$(wc -l < out)" = 5

# After the link, the kernel that calls into second.c gets machine code too.
build -fplugin-arg-accplug-gpu=cc90 -c first.c
one_error 'first.o is not linked' "$builddir/accplug-assemble" first.o
one_error 'cannot read first.c' "$builddir/accplug-assemble" first.c
sed 's/factor \* value/factor + value/' second.c > other.c
build -c other.c
# borrow PROGRAM: give "program" the code that PROGRAM got, as if for 9.8.
borrow ()
{
  objcopy --dump-section .accplug_code=code "$1"
  printf '\142' | dd of=code bs=1 seek=8 conv=notrunc status=none
  build patched.s second.o -o program
  objcopy --add-section .accplug_code=code program
  strip program
}
for kind in -pie -no-pie -shared; do
  [ $kind = -shared ] && build -fPIC -fplugin-arg-accplug-gpu=cc90 -c first.c second.c
  "$builddir/accplug-gcc" -acc=gpu -gpu=cc90 $kind first.o second.o -o linked
  borrow linked
  run $one_core ./program all
  test ! -s out || fail "the code of a $kind link is not used"
  if [ $kind = -pie ]; then
    build first.o other.o -o linked
    "$builddir/accplug-assemble" linked
    borrow linked
    run $one_core ./program all
    test "$(cat out)" = 'needed imports' || fail "another routine's code is used"
  fi
done
build -shared second.o -o libsecond.so
"$builddir/accplug-gcc" -acc=gpu -gpu=cc90 first.o libsecond.so -o linked 2> out
says 'some kernels of first.c get no machine code'

# SPDX-License-Identifier: GPL-3.0-or-later
