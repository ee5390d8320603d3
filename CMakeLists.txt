cmake_minimum_required(VERSION 3.21...4.1)
project(coinsolve LANGUAGES C CXX)

option(COINSOLVE_WERROR "Treat compiler warnings as errors" OFF)
set(COINSOLVE_SANITIZE "" CACHE STRING "Sanitizers to build with, such as address,undefined")

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_CXX_VISIBILITY_PRESET hidden)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)

find_package(Threads REQUIRED)
find_package(Python REQUIRED COMPONENTS Interpreter Development.Module)
find_package(pybind11 CONFIG REQUIRED)
find_package(Cython MODULE REQUIRED)
include(UseCython)

file(GLOB_RECURSE engine_sources CONFIGURE_DEPENDS native/*.cpp)
list(FILTER engine_sources EXCLUDE REGEX "/native/bindings/")
add_library(engine STATIC ${engine_sources})
target_include_directories(engine PUBLIC native)
target_link_libraries(engine PUBLIC Threads::Threads)
target_precompile_headers(engine PRIVATE <algorithm> <filesystem> <functional> <mutex> <thread>)
if(MSVC)
  target_compile_options(engine PUBLIC /W3 /permissive- $<$<BOOL:${COINSOLVE_WERROR}>:/WX>)
else()
  target_compile_options(engine PUBLIC -Wall -Wextra $<$<BOOL:${COINSOLVE_WERROR}>:-Werror>)
endif()
if(COINSOLVE_SANITIZE)
  target_compile_definitions(engine PUBLIC COINSOLVE_SANITIZE _GLIBCXX_ASSERTIONS)
  target_compile_options(engine PUBLIC -fsanitize=${COINSOLVE_SANITIZE} -fno-sanitize-recover=all)
  target_link_options(engine PUBLIC -fsanitize=${COINSOLVE_SANITIZE})
endif()

file(GLOB binding_sources CONFIGURE_DEPENDS native/bindings/*.cpp)
pybind11_add_module(_core NO_EXTRAS ${binding_sources})
target_link_libraries(_core PRIVATE engine)
# Parsing pybind11 once, not once a file, shortens the build.
set_target_properties(_core PROPERTIES UNITY_BUILD ON)
target_compile_definitions(_core PRIVATE
  COINSOLVE_COMPILER="${CMAKE_CXX_COMPILER_ID} ${CMAKE_CXX_COMPILER_VERSION}")

cython_transpile(src/coinsolve/capi.pyx LANGUAGE C OUTPUT_VARIABLE capi_source)
python_add_library(capi MODULE WITH_SOABI ${capi_source})
target_include_directories(capi PRIVATE native)

install(TARGETS _core capi DESTINATION coinsolve)
