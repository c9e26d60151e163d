# CMake's own FindOpenACC, with accplug's options for each enabled language.

find_package(accplug CONFIG REQUIRED
  PATHS "${CMAKE_CURRENT_LIST_DIR}" NO_DEFAULT_PATH)
foreach(_accplug_language C CXX Fortran)
  if(CMAKE_${_accplug_language}_COMPILER_LOADED)
    set(OpenACC_${_accplug_language}_FLAGS "-fplugin=${accplug_PLUGIN} -fopenacc")
  endif()
endforeach()
include("${CMAKE_ROOT}/Modules/FindOpenACC.cmake")
