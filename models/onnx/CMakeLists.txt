find_package(Protobuf CONFIG REQUIRED)
add_library(tablut_onnx_messages STATIC onnx.proto)
protobuf_generate(TARGET tablut_onnx_messages)
target_link_libraries(tablut_onnx_messages PUBLIC protobuf::libprotobuf-lite)
target_include_directories(tablut_onnx_messages SYSTEM PUBLIC ${CMAKE_CURRENT_BINARY_DIR})
set_target_properties(tablut_onnx_messages PROPERTIES UNITY_BUILD OFF COMPILE_WARNING_AS_ERROR OFF)

tablut_library(onnx INTERNAL USES exchange PUBLIC tablut_onnx_messages)
tablut_plugin(onnx)
