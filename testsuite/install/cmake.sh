# The CMake package, and find_package(OpenACC) with one option.  The projects
# ask for old policies.

. "$top_srcdir/testsuite/lib/script.sh"
require cmake
install_here
export CMAKE_POLICY_VERSION_MINIMUM=3.5 # CMake 4 knows no older ones.

cmake -S "$srcdir/support/accplug" -B own -DCMAKE_PREFIX_PATH="$prefix"
cmake -S "$srcdir/support/openacc" -B found \
  -DCMAKE_PROJECT_INCLUDE="$prefix/lib/cmake/accplug/OpenACC.cmake"
cmake --build own
cmake --build found
for program in own/c own/cxx own/fortran found/c found/fortran; do
  runs_on_cores $program
done

# Where the plugin does not fit, an optional search fails softly, and one for
# OpenACC does not fall back to GCC's own.
mkdir optional
cat > optional/CMakeLists.txt <<'END'
cmake_minimum_required(VERSION 3.0)
project(user NONE)
macro(expect_none)
  find_package(accplug ${ARGN} QUIET)
  if(accplug_FOUND OR TARGET accplug::accplug)
    message(FATAL_ERROR "found wrongly")
  endif()
endmacro()
expect_none()
enable_language(C)
expect_none()
message("went on: ${accplug_NOT_FOUND_MESSAGE}")
find_package(OpenACC)
END
mv "$prefix"/lib/accplug/[0-9]* "$prefix/lib/accplug/99"
cmake -S optional -B unfit -DCMAKE_PREFIX_PATH="$prefix" \
  -DCMAKE_PROJECT_INCLUDE="$prefix/lib/cmake/accplug/OpenACC.cmake" > log 2>&1 &&
  fail "OpenACC was found without accplug"
grep -q 'went on: accplug is not installed for .* to GCC 99' log &&
  sed '1,/went on/d' log | grep -q 'accplug is not installed for' ||
  fail "$(cat log)"

# SPDX-License-Identifier: GPL-3.0-or-later
