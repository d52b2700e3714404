# Compiles files into `target`, which gets `std::span<const BuiltinFile> function_name()`.
function(tablut_embed target function_name)
  set(script ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/embed.cmake)
  set(output ${CMAKE_CURRENT_BINARY_DIR}/${function_name}.cc)
  add_custom_command(OUTPUT ${output} DEPENDS ${script} ${ARGN} VERBATIM
    COMMAND ${CMAKE_COMMAND} -Dfunction_name=${function_name} -Doutput=${output} "-Dpaths=${ARGN}"
            -P ${script})
  target_sources(${target} PRIVATE ${output})
endfunction()

add_library(tablut_core
  builtin.cc captures.cc game.cc game_text.cc movement.cc notation.cc perft.cc publish.cc
  rules.cc settings.cc tactics.cc text.cc toml_entries.cc variant.cc)
target_include_directories(tablut_core PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}>)
target_compile_features(tablut_core PUBLIC cxx_std_20)
target_link_libraries(tablut_core PUBLIC fmt::fmt PRIVATE tomlplusplus::tomlplusplus)

# Everything in configs/ is compiled in, so that the programs run from any folder.
file(GLOB configs CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/configs/*/*.toml
     ${PROJECT_SOURCE_DIR}/configs/*/*.txt)
tablut_embed(tablut_core builtin_files ${configs})
