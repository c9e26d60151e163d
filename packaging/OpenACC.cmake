# With this file as CMAKE_PROJECT_INCLUDE, find_package(OpenACC) yields accplug.

list(PREPEND CMAKE_MODULE_PATH "${CMAKE_CURRENT_LIST_DIR}")
