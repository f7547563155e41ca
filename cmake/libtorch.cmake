# LibTorch as a plain imported target. Its own package file would insist on a CUDA toolkit, and
# libtorch.so would load CUDA's libraries on every machine.
set(wheels ${PROJECT_SOURCE_DIR}/build/libtorch/wheels)
if(DEFINED ENV{EAGLE_TORCH})
    set(EAGLE_TORCH $ENV{EAGLE_TORCH} CACHE PATH "" FORCE)
endif()
set(EAGLE_TORCH ${wheels}/torch CACHE PATH "LibTorch 2.11: the folder that holds include/ and lib/")
if(NOT EXISTS ${EAGLE_TORCH}/lib/libtorch_cpu.so)
    message(FATAL_ERROR "There is no LibTorch in ${EAGLE_TORCH}. packaging/run.sh fetches it.")
endif()

add_library(torch INTERFACE)
target_include_directories(torch SYSTEM INTERFACE ${EAGLE_TORCH}/include)
target_link_libraries(torch INTERFACE
    ${EAGLE_TORCH}/lib/libtorch_cpu.so ${EAGLE_TORCH}/lib/libc10.so openmp)

# The CUDA plug-in is built wherever there is a compiler for it.
# That may be fetched later, when the set-up first runs on a machine with a driver.
set(fetched ${PROJECT_SOURCE_DIR}/build/libtorch/installed)
if(EXISTS ${fetched})
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${fetched})
endif()
find_program(EAGLE_NVCC nvcc PATHS ${EAGLE_TORCH}/../nvidia/cu13/bin NO_DEFAULT_PATH NO_CACHE)
if(NOT EAGLE_TORCH STREQUAL ${wheels}/torch)
    find_program(EAGLE_NVCC nvcc NO_CACHE)
endif()
if(EAGLE_NVCC AND EXISTS ${EAGLE_TORCH}/lib/libtorch_cuda.so)
    file(REAL_PATH ${EAGLE_NVCC} nvcc)
    cmake_path(GET nvcc PARENT_PATH cuda_programs)
    cmake_path(GET cuda_programs PARENT_PATH EAGLE_CUDA_ROOT)
    find_library(CUDA_RUNTIME NAMES libcudart.so.13 cudart REQUIRED NO_CACHE
        HINTS ${EAGLE_CUDA_ROOT} PATH_SUFFIXES lib lib64)
endif()
