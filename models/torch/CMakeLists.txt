tablut_library(torch INTERNAL USES models PUBLIC ${TORCH_LIBRARIES})
tablut_plugin(torch)
