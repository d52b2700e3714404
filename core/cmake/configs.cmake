# Sets `configs` to everything in configs/. It is compiled in, so that the programs run from any
# folder.
# Of two presets that are equally near to some rules, the earlier here gives them its name.
cmake_path(SET config_folder NORMALIZE ${CMAKE_CURRENT_LIST_DIR}/../../configs)
set(rules ashton brainking corner linnaeus sea-battle
  saami saami-2026 market sea-battle-nielsen bga-corner bga-border brainking-fair
  brainking-outposts)
list(TRANSFORM rules REPLACE ".+" "${config_folder}/rules/\\0.toml")
file(GLOB configs CONFIGURE_DEPENDS ${config_folder}/*/*.toml
     ${config_folder}/*/*.txt ${config_folder}/*/*.jsonl)
list(REMOVE_ITEM configs ${rules})
list(PREPEND configs ${rules})
