# Makes the current folder's files into the library tablut_NAME, installed as tablut::NAME.
#
#   PARTS     Folders within it that belong to it too. Each folder is compiled as one file.
#   USES      Libraries of ours, which must have been declared already. It may include the headers
#             of these and of all that they use, and the build fails on any other.
#   PUBLIC    Outside libraries that its headers need, and PRIVATE those that only its sources do.
#   EXCEPT    Sources to leave out.
#   INTERNAL  It is only a part of a program or of the plugin, and is not installed.
function(tablut_library name)
  cmake_parse_arguments(PARSE_ARGV 1 arg INTERNAL "" "PARTS;USES;PUBLIC;PRIVATE;EXCEPT")
  set(target tablut_${name})
  file(RELATIVE_PATH folder ${PROJECT_SOURCE_DIR} ${CMAKE_CURRENT_SOURCE_DIR})
  list(TRANSFORM arg_PARTS PREPEND ${folder}/)
  set(own ${folder} ${arg_PARTS})
  set(sources)
  set(headers)
  foreach(part IN LISTS own)
    set(path ${PROJECT_SOURCE_DIR}/${part})
    file(GLOB its_sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} ${path}/*.cc ${path}/*.cu)
    file(GLOB its_headers CONFIGURE_DEPENDS ${path}/*.h)
    string(MAKE_C_IDENTIFIER ${part} group)
    set_source_files_properties(${its_sources} PROPERTIES UNITY_GROUP ${group})
    list(APPEND sources ${its_sources})
    list(APPEND headers ${its_headers})
    if(NOT arg_INTERNAL)
      install(FILES ${its_headers} DESTINATION include/tablut/${part})
    endif()
  endforeach()

  set(allowed ${own})
  foreach(used IN LISTS arg_USES)
    if(NOT TARGET tablut_${used})
      message(FATAL_ERROR "${folder} uses ${used}, which does not come before it")
    endif()
    get_target_property(folders tablut_${used} TABLUT_FOLDERS)
    list(APPEND allowed ${folders})
    list(APPEND arg_PUBLIC tablut_${used})
  endforeach()
  list(REMOVE_DUPLICATES allowed)
  set(script ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/check_includes.cmake)
  add_custom_command(OUTPUT includes.checked DEPENDS ${script} ${sources} ${headers} VERBATIM
    COMMENT "Checking the includes of ${folder}"
    COMMAND ${CMAKE_COMMAND} -Droot=${PROJECT_SOURCE_DIR} "-Dfolders=${own}" "-Dallowed=${allowed}"
            -P ${script}
    COMMAND ${CMAKE_COMMAND} -E touch includes.checked)
  add_custom_target(${target}_includes DEPENDS includes.checked)

  list(REMOVE_ITEM sources ${arg_EXCEPT})
  add_library(${target} STATIC ${sources})
  target_link_libraries(${target} PUBLIC ${arg_PUBLIC} PRIVATE ${arg_PRIVATE})
  add_dependencies(${target} ${target}_includes)
  set_target_properties(${target} PROPERTIES EXPORT_NAME ${name} TABLUT_FOLDERS "${allowed}"
    UNITY_BUILD_MODE GROUP)
  tablut_name_unity_file(${target})

  # A test holds docs/architecture.md to these rows.
  list(JOIN arg_USES ", " uses)
  set_property(GLOBAL APPEND_STRING PROPERTY TABLUT_ROWS "| `${folder}` | `${name}` | ${uses} |\n")

  if(arg_INTERNAL)
    return()
  endif()
  set(group tablut-components)
  if(name MATCHES "^(base|core|mcts)$")
    set(group tablut-targets)
  endif()
  install(TARGETS ${target} EXPORT ${group} INCLUDES DESTINATION include/tablut)
endfunction()

# Makes the library tablut_NAME into libtablut-NAME.so, which the programs load when they need it.
function(tablut_plugin name)
  add_library(tablut-${name} MODULE $<TARGET_OBJECTS:tablut_${name}>)
  target_link_libraries(tablut-${name} PRIVATE tablut_${name})
  target_link_options(tablut-${name} PRIVATE LINKER:--no-undefined)
  install(TARGETS tablut-${name} DESTINATION lib)
endfunction()

# Clang's analyser looks into the sources that a file includes only if the file is named so.
function(tablut_name_unity_file target)
  set_target_properties(${target} PROPERTIES UNITY_BUILD_FILENAME_PREFIX UnifiedSource)
endfunction()

# Compiles files into `target`, which gets `std::span<const BuiltinFile> function_name()`.
function(tablut_embed target function_name)
  set(script ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/embed.cmake)
  set(output ${CMAKE_CURRENT_BINARY_DIR}/${function_name}.cc)
  add_custom_command(OUTPUT ${output} DEPENDS ${script} ${ARGN} VERBATIM
    COMMAND ${CMAKE_COMMAND} -Dfunction_name=${function_name} -Doutput=${output} "-Dpaths=${ARGN}"
            -Dportable=${EMSCRIPTEN} -P ${script})
  target_sources(${target} PRIVATE ${output})
  set_source_files_properties(${output} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
endfunction()
