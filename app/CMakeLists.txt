eagle_target(eagle PROGRAM FOLDER cli LINK eagle_workflows CLI11::CLI11)
target_compile_definitions(eagle PRIVATE EAGLE_VERSION="${PROJECT_VERSION}")
