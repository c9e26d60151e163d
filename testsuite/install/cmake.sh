# The CMake package, and find_package(OpenACC) with one option.

. "$top_srcdir/testsuite/lib/script.sh"
require cmake
install_here

cmake -S "$srcdir/support/accplug" -B own -DCMAKE_PREFIX_PATH="$prefix"
cmake -S "$srcdir/support/openacc" -B found \
  -DCMAKE_PROJECT_INCLUDE="$prefix/lib/cmake/accplug/OpenACC.cmake"
cmake --build own
cmake --build found
for program in own/c own/cxx own/fortran found/c found/fortran; do
  runs_on_cores $program
done
