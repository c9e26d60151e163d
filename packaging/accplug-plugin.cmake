# SPDX-License-Identifier: GPL-3.0-or-later
# What accplug-config.cmake and OpenACC.cmake share.

# Set _accplug_plugin to the plugin for the compiler of LANGUAGE.  If there is
# none, leave it empty and say why in _accplug_problem.
function(_accplug_find_plugin language)
  set(compiler CMAKE_${language}_COMPILER)
  get_filename_component(plugins
    "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/../../accplug" ABSOLUTE)
  string(REGEX MATCH "^[0-9]+" major "${${compiler}_VERSION}")
  if("${${compiler}_ID}" STREQUAL "GNU"
     AND EXISTS "${plugins}/${major}/accplug.so")
    set(_accplug_plugin "${plugins}/${major}/accplug.so" PARENT_SCOPE)
    return()
  endif()
  file(GLOB majors RELATIVE "${plugins}" "${plugins}/[0-9]*")
  list(JOIN majors " or " majors)
  set(_accplug_plugin "" PARENT_SCOPE)
  set(_accplug_problem "accplug is not installed for ${${compiler}}; \
set ${compiler} to GCC ${majors}." PARENT_SCOPE)
endfunction()
