eagle_target(eagle_protocol FOLDER protocol PCH none LINK nlohmann_json::nlohmann_json)
# Linked statically, so that a GPU node needs only LibTorch.
find_library(PCRE2_LIBRARY libpcre2-8.a REQUIRED)
find_library(UTF8PROC_LIBRARY libutf8proc.a REQUIRED)
eagle_target(eagle_text FOLDER text PCH none LINK eagle_protocol ${PCRE2_LIBRARY} ${UTF8PROC_LIBRARY})

eagle_target(eagle_kernels FOLDER ops/cpu PCH none EXCLUDE instruction_set)
target_link_libraries(eagle_kernels PRIVATE openmp)
function(eagle_instruction_set name)
    add_library(kernels_${name} OBJECT ops/cpu/instruction_set.cpp)
    target_include_directories(kernels_${name} PRIVATE ${PROJECT_SOURCE_DIR})
    target_link_libraries(kernels_${name} PRIVATE openmp)
    target_compile_definitions(kernels_${name} PRIVATE
        EAGLE_KERNELS=${name} EAGLE_NAMESPACE=for_${name} EAGLE_NAME="${name}")
    target_compile_options(kernels_${name} PRIVATE
        -ffp-contract=fast -fno-trapping-math -fno-math-errno ${ARGN})
    target_sources(eagle_kernels PRIVATE $<TARGET_OBJECTS:kernels_${name}>)
endfunction()
eagle_instruction_set(portable)
if(CMAKE_SYSTEM_PROCESSOR STREQUAL x86_64)
    set(avx512 -mfma -mavx512vl -mavx512bw -mavx512dq -mavx512vnni -mprefer-vector-width=512)
    eagle_instruction_set(avx2 -mavx2 -mfma)
    eagle_instruction_set(avxvnni -mavx2 -mfma -mavxvnni)
    eagle_instruction_set(avx512 ${avx512})
    eagle_instruction_set(avx512bf16 ${avx512} -mavx512bf16)
endif()

# Apart from the engine, so that it is tested without LibTorch.
add_library(eagle_batching STATIC infer/batching.cpp)
target_include_directories(eagle_batching PUBLIC ${PROJECT_SOURCE_DIR})

eagle_precompiled(pch_torch HEADERS ${CMAKE_CURRENT_SOURCE_DIR}/ops/torch.h LINK torch)
eagle_target(eagle-engine PROGRAM FOLDER . PCH pch_torch
    EXCLUDE "/(protocol|text|cpu|cuda)/[^/]*$" "/batching\\."
    LINK eagle_text eagle_kernels eagle_batching torch ${CMAKE_DL_LIBS})

if(EAGLE_CUDA_ROOT)
    add_custom_command(OUTPUT cuda_kernels.o
        COMMAND ${EAGLE_NVCC} -std=c++20 -O2 -Werror=all-warnings -ccbin g++
            -Xcompiler=-fPIC,-Wall,-Wextra,-Werror -I${PROJECT_SOURCE_DIR}
            -gencode=arch=compute_75,code=compute_75 -gencode=arch=compute_80,code=sm_80
            -gencode=arch=compute_90,code=sm_90
            -c ${CMAKE_CURRENT_SOURCE_DIR}/cuda/kernels.cu -o cuda_kernels.o
        DEPENDS cuda/kernels.cu cuda/plugin.h ops/pointwise.h VERBATIM)
    add_library(eagle-cuda MODULE cuda/plugin.cpp cuda_kernels.o)
    target_include_directories(eagle-cuda PRIVATE ${PROJECT_SOURCE_DIR})
    target_include_directories(eagle-cuda SYSTEM PRIVATE ${EAGLE_CUDA_ROOT}/include)
    target_link_libraries(eagle-cuda PRIVATE torch ${EAGLE_TORCH}/lib/libtorch_cuda.so
        ${EAGLE_TORCH}/lib/libc10_cuda.so ${CUDA_RUNTIME})
    target_link_options(eagle-cuda PRIVATE $<$<CONFIG:Release>:-Wl,--no-undefined>)
    set_target_properties(eagle-cuda PROPERTIES
        LIBRARY_OUTPUT_DIRECTORY ${CMAKE_RUNTIME_OUTPUT_DIRECTORY})
    add_dependencies(eagle-engine eagle-cuda)
endif()
