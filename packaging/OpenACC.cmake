# SPDX-License-Identifier: GPL-3.0-or-later
# With this file as CMAKE_PROJECT_INCLUDE, find_package(OpenACC) yields accplug.
# CMake's own module takes the flags that it finds set, so this sets them as each
# language is enabled.  A project may then do as it likes with CMAKE_MODULE_PATH.

if(CMAKE_VERSION VERSION_LESS 3.18)
  message(FATAL_ERROR "accplug needs CMake 3.18 or later.")
endif()
cmake_policy(PUSH)
cmake_policy(VERSION 3.18)
include("${CMAKE_CURRENT_LIST_DIR}/accplug-plugin.cmake")

function(_accplug_refuse variable)
  string(REGEX REPLACE "OpenACC_(.*)_FLAGS" "\\1" language ${variable})
  _accplug_find_plugin(${language})
  message(FATAL_ERROR "${_accplug_problem}")
endfunction()

# VARIABLE is CMAKE_<LANGUAGE>_COMPILER_LOADED.
function(_accplug_set_flags variable access value)
  if(NOT access STREQUAL "MODIFIED_ACCESS" OR NOT value)
    return()
  endif()
  string(REGEX REPLACE "CMAKE_(.*)_COMPILER_LOADED" "OpenACC_\\1_FLAGS" flags
    ${variable})
  _accplug_find_plugin(${CMAKE_MATCH_1})
  if(NOT _accplug_plugin)
    # That is an error only for a project that goes on to look for OpenACC.
    variable_watch(${flags} _accplug_refuse)
  elseif(_accplug_plugin MATCHES " ")
    set(${flags} "\"-fplugin=${_accplug_plugin}\" -fopenacc" PARENT_SCOPE)
  else()
    set(${flags} "-fplugin=${_accplug_plugin} -fopenacc" PARENT_SCOPE)
  endif()
endfunction()

foreach(_accplug_language C CXX Fortran)
  set(_accplug_loaded CMAKE_${_accplug_language}_COMPILER_LOADED)
  if(${_accplug_loaded})
    _accplug_set_flags(${_accplug_loaded} MODIFIED_ACCESS TRUE)
  else()
    variable_watch(${_accplug_loaded} _accplug_set_flags)
  endif()
endforeach()
cmake_policy(POP)
