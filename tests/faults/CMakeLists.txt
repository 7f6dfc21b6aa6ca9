add_library(fault_layer SHARED layer.cpp)
target_compile_features(fault_layer PRIVATE cxx_std_23)
target_link_libraries(fault_layer PRIVATE Vulkan::Headers)
cullis_warnings(fault_layer)
file(GENERATE OUTPUT "${fault_layer_folder}/faults.json" INPUT layer.json.in)

cullis_test(faults SOURCES churn.cpp device_faults_test.cpp soak_test.cpp LIBRARIES cullis::render cullis_testing fault_layer)
target_compile_definitions(faults_test PRIVATE CULLIS_LAYERS="${fault_layer_folder}")
