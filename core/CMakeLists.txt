function(eagle_core folder)
    eagle_target(eagle_${folder} FOLDER ${folder} LINK ${ARGN})
endfunction()

eagle_core(domain Qt6::Gui Threads::Threads)
eagle_core(tracks eagle_domain OpenCV::imgproc OpenCV::core)
eagle_core(instruct eagle_tracks)
eagle_core(formats eagle_tracks PkgConfig::LIBZIP ${CSV_LIBRARY})
eagle_core(platform eagle_domain qt6keychain)
eagle_core(store eagle_platform SQLiteCpp SQLite::SQLite3)
eagle_core(media eagle_platform PkgConfig::FFMPEG PkgConfig::SOUNDTOUCH ${YUV_LIBRARY})
eagle_core(services eagle_media eagle_protocol CURL::libcurl OpenSSL::Crypto
    nlohmann_json::nlohmann_json)
eagle_core(jobs eagle_platform)
eagle_core(demo eagle_tracks)
eagle_core(workflows eagle_instruct eagle_formats eagle_store eagle_services eagle_jobs
    eagle_demo)

target_include_directories(eagle_formats SYSTEM PRIVATE ${RAPIDJSON_INCLUDE_DIR})
target_compile_definitions(eagle_store PRIVATE SQLITE_ENABLE_SESSION SQLITE_ENABLE_PREUPDATE_HOOK)
