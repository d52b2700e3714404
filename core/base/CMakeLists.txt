# Each PyTorch of conda-forge's pins the library of one version of fmt, so the Python package links none.
set(fmt fmt::fmt)
if(SKBUILD)
  set(fmt fmt::fmt-header-only)
endif()
# A program that wants only the rules and the search is not made to find the JSON library.
tablut_library(base PUBLIC ${fmt} $<BUILD_INTERFACE:nlohmann_json::nlohmann_json>
  PRIVATE tomlplusplus::tomlplusplus)
# The C library has iconv, but an environment may have one of its own, whose header comes first.
find_library(ICONV_LIBRARY iconv)
if(ICONV_LIBRARY)
  target_link_libraries(tablut_base PRIVATE ${ICONV_LIBRARY})
endif()
target_include_directories(tablut_base PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}>)
target_compile_features(tablut_base PUBLIC cxx_std_20)

include(../cmake/configs.cmake)
tablut_embed(tablut_base builtin_files ${configs})
