tablut_library(torch INTERNAL USES models PUBLIC ${TORCH_LIBRARIES})

add_library(tablut-torch MODULE $<TARGET_OBJECTS:tablut_torch>)
target_link_libraries(tablut-torch PRIVATE tablut_torch)
target_link_options(tablut-torch PRIVATE LINKER:--no-undefined)
install(TARGETS tablut-torch DESTINATION lib)
