# Everything in configs/ is compiled in, so that the programs run from any folder.
file(GLOB builtin_paths CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/configs/*/*.toml
     ${PROJECT_SOURCE_DIR}/configs/*/*.txt)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${builtin_paths})
foreach(path IN LISTS builtin_paths)
  cmake_path(GET path STEM name)
  cmake_path(GET path PARENT_PATH folder)
  cmake_path(GET folder FILENAME folder)
  file(READ ${path} text)
  string(APPEND builtin_entries "{\"${folder}\", \"${name}\", R\"builtin(${text})builtin\"},\n")
endforeach()
configure_file(builtin_files.cc.in builtin_files.cc @ONLY)

add_library(tablut_core
  ${CMAKE_CURRENT_BINARY_DIR}/builtin_files.cc
  builtin.cc captures.cc game.cc game_text.cc movement.cc notation.cc perft.cc rules.cc
  settings.cc tactics.cc text.cc variant.cc)
target_include_directories(tablut_core PUBLIC ${PROJECT_SOURCE_DIR})
target_link_libraries(tablut_core PUBLIC fmt::fmt PRIVATE tomlplusplus::tomlplusplus)
